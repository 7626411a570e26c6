package dev.eigendex.opencv;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.testing.Jvm;
import dev.eigendex.testing.SharedData;
import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs a user's module, with the library and its dependencies on the module path. */
class ModulePathTest {
  private static final String TEST_CODE =
      "test-classes|-tests.jar|junit|opentest4j|apiguardian|assertj|byte-buddy";

  private static final String PROGRAM =
      """
      package app;

      import dev.eigendex.*;
      import java.nio.file.*;

      public class Main {
        public static void main(String[] args) throws Exception {
          Path pictures = Path.of(args[1]);
          Image card = Image.read(pictures.resolve("card.png"));
          try (Gallery gallery = Gallery.open(Path.of(args[0], "cards"))) {
            gallery.enroll("card", card);
            for (int i = 0; i < 8; i++) {
              byte[] noise = new byte[900];
              new java.util.Random(i).nextBytes(noise);
              gallery.enroll("noise" + i, new Pixels(30, 30, 1, noise));
            }
            gallery.learn().await();
          }
          try (Gallery gallery = Gallery.open(Path.of(args[0], "cards"))) {
            var labels = new java.util.TreeSet<String>();
            for (String kind : new String[] {"lossless", "lossy"}) {
              for (Path file : Files.list(pictures.resolve(kind)).toList()) {
                Search search = Search.top(1).using(Search.Index.GRAPH);
                labels.add(gallery.search(Image.read(file), search).matches().getFirst().label());
              }
            }
            System.out.println(labels);
          }
          Settings faces = Settings.DEFAULTS.withCrop(Settings.Crop.FACE);
          try (Gallery gallery = Gallery.open(Path.of(args[0], "faces"), faces)) {
            gallery.enroll("card", card);
          } catch (EigendexException e) {
            System.out.println(e.reason());
          }
        }
      }
      """;

  @TempDir Path folder;

  @Test
  void theLibraryAloneReadsEveryFormatLearnsAndReopens() throws Exception {
    assertThat(run(modulePathWithout(TEST_CODE + "|opencv|bytedeco")))
        .contains("without SIMD")
        .endsWith("[card]\nMISSING_DEPENDENCY\n");
  }

  @Test
  void simdAndOpenCvAreUsedWhenPresent() throws Exception {
    assertThat(
            run(
                modulePathWithout(TEST_CODE),
                "--add-modules=jdk.incubator.vector,ALL-MODULE-PATH",
                "--enable-native-access=org.bytedeco.javacpp,org.bytedeco.opencv,dev.eigendex.opencv"))
        .doesNotContain("without SIMD", "native access")
        .endsWith("[card]\nNO_SUBJECT\n");
  }

  @Test
  void theInternalsAreOutOfReach() throws Exception {
    String program = "package app; class Main { dev.eigendex.store.Store store; }";
    assertThat(compile(modulePathWithout(TEST_CODE), program))
        .contains("package dev.eigendex.store is not visible");
  }

  private String run(String modulePath, String... options) throws Exception {
    assertThat(compile(modulePath, PROGRAM)).isEmpty();
    var arguments = new ArrayList<>(List.of(options));
    arguments.addAll(
        List.of(
            "--enable-native-access=org.apache.lucene.core",
            "--module-path=" + modulePath + File.pathSeparator + folder.resolve("classes"),
            "--module=app/app.Main",
            folder.toString(),
            SharedData.checkout().resolve("src/test/resources/dev/eigendex/image").toString()));
    return Jvm.run(Map.of(), arguments);
  }

  /** Returns the compiler's messages. */
  private String compile(String modulePath, String program) throws Exception {
    Path module =
        Files.writeString(
            folder.resolve("module-info.java"), "module app { requires dev.eigendex; }");
    Path main = Files.writeString(folder.resolve("Main.java"), program);
    var messages = new StringWriter();
    var out = new PrintWriter(messages, true);
    String[] arguments = {
      "-p",
      modulePath,
      "-d",
      folder.resolve("classes").toString(),
      module.toString(),
      main.toString()
    };
    var _ = ToolProvider.findFirst("javac").orElseThrow().run(out, out, arguments);
    return messages.toString();
  }

  private static String modulePathWithout(String pattern) {
    String checkout = SharedData.checkout().toString();
    return Arrays.stream(Jvm.CLASS_PATH.split(File.pathSeparator))
        .filter(part -> !part.replace(checkout, "").matches(".*(" + pattern + ").*"))
        .collect(joining(File.pathSeparator));
  }
}
