package dev.eigendex.image;

import static dev.eigendex.image.Fixtures.card;
import static dev.eigendex.image.Fixtures.difference;
import static dev.eigendex.image.Fixtures.master;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.Image;
import dev.eigendex.testing.Jvm;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** As in maven-shade's jar by default: no manifests, and the first of files that share a name. */
class MergedJarTest {
  @Test
  void everyFormatIsRead(@TempDir Path folder) throws Exception {
    Path merged = folder.resolve("merged.jar");
    var classPath = new StringBuilder(merged.toString());
    Set<String> names = new HashSet<>(Set.of("META-INF/MANIFEST.MF"));
    try (var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(merged)))) {
      out.setLevel(Deflater.NO_COMPRESSION);
      for (String part : Jvm.CLASS_PATH.split(File.pathSeparator, -1)) {
        if (part.contains("twelvemonkeys")) {
          copy(part, names, out);
        } else {
          classPath.append(File.pathSeparator).append(part);
        }
      }
    }
    assertThat(names).contains("META-INF/services/javax.imageio.spi.ImageReaderSpi");
    assertThat(Jvm.run(classPath.toString(), Map.of(), Embedder.class, "")).isEqualTo("all read");
  }

  private static void copy(String jar, Set<String> names, ZipOutputStream out) throws IOException {
    try (var in = new ZipFile(jar)) {
      for (ZipEntry entry : in.stream().toList()) {
        if (names.add(entry.getName())) {
          out.putNextEntry(new ZipEntry(entry.getName()));
          in.getInputStream(entry).transferTo(out);
        }
      }
    }
  }

  static final class Embedder {
    public static void main(String[] args) throws IOException {
      for (String kind : List.of("lossless", "lossy")) {
        for (Path file : Fixtures.files(Fixtures.FOLDER.resolve(kind))) {
          assertThat(difference(master(Image.read(file)), card())).as("%s", file).isLessThan(8);
        }
      }
      System.out.print("all read");
    }
  }
}
