package dev.eigendex.cli.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import dev.eigendex.image.Png;
import dev.eigendex.testing.Pictures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderWalkTest {
  private static final byte[] PICTURE = Png.encode(Pictures.view(1, 1));

  private Path root;

  @BeforeEach
  void prepare(@TempDir Path temp) {
    root = temp.resolve("photos");
  }

  @Test
  void theFirstSubFolderLabelsAllBelowIt() throws IOException {
    write(PICTURE, "bob/2020/a.png", "ann, \"the\" 1st/2020/june/a.png", "bob/b.png", "loose.png");
    assertThat(walk())
        .containsExactly(
            "ann, \"the\" 1st/2020/june/a.png is ann, \"the\" 1st",
            "bob/2020/a.png is bob",
            "bob/b.png is bob",
            "loose.png is null");
  }

  @Test
  void picturesAreKnownByContentAndStrayFilesSkipped() throws IOException {
    write(
        PICTURE,
        "a/no-extension",
        "a/wrong.txt",
        "a/.hidden.png",
        ".cache/x.png",
        "a/@eaDir/x.png");
    write("Notes".getBytes(UTF_8), "README", "a/Thumbs.db", "a/page.JPG");
    assertThat(walk())
        .containsExactly(
            ".cache skipped",
            "README skipped",
            "a/.hidden.png skipped",
            "a/@eaDir skipped",
            "a/Thumbs.db skipped",
            "a/no-extension is a",
            "a/page.JPG is a",
            "a/wrong.txt is a");
  }

  @Test
  void linksAreFollowedButNeverInCircles() throws IOException {
    write(PICTURE, "a/1.png");
    Files.createSymbolicLink(root.resolve("a/2.png"), Path.of("1.png"));
    Files.createSymbolicLink(root.resolve("a/gone.png"), Path.of("nowhere"));
    Files.createSymbolicLink(root.resolve("a/self"), Path.of("."));
    Files.createSymbolicLink(root.resolve("a/up"), Path.of("../.."));
    Files.createSymbolicLink(root.resolve("b"), Path.of("a"));
    assertThat(walk())
        .hasSize(10)
        .startsWith(
            "a/1.png is a",
            "a/2.png is a",
            "a/gone.png: a link that leads nowhere",
            "a/self skipped",
            "a/up skipped",
            "b/1.png is b");
  }

  @Test
  void theDataDirectoryIsLeftAlone() throws IOException {
    write(PICTURE, "data/x.png");
    assertThat(walk()).containsExactly("data skipped");
  }

  private void write(byte[] bytes, String... paths) throws IOException {
    for (String path : paths) {
      Files.createDirectories(root.resolve(path).getParent());
      Files.write(root.resolve(path), bytes);
    }
  }

  private List<String> walk() {
    return Streams.stream(Sources.read(List.of(root), root.resolve("data")))
        .map(
            found ->
                switch (found) {
                  case Found.Picture picture -> picture.file() + " is " + picture.label();
                  case Found.Skipped skipped -> skipped.file() + " skipped";
                  case Found.Failed failed -> failed.path() + ": " + failed.reason();
                })
        .map(line -> line.replace(root + "/", ""))
        .toList();
  }
}
