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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "train/ann/1.png val/ann/2.png#parts of a data set: \"train\", \"val\"",
        "Testing/1.png seg_train/2.png#parts of a data set",
        "extra/1.png train/ann/1.png train/bob/1.png#parts of a data set: \"train\"",
        "lfw/ann/1.png lfw/ann/2.png lfw/bob/1.png#the one label \"lfw\"",
        "images/1.png images/2.png#the one label \"images\"",
        "1.png 2.png#none gets a label",
        "holiday/1.png holiday/2.png#the one label \"holiday\"",
        "ann/2023/1.png ann/2024/1.png bob/2023/1.png bob/2024/1.png#",
        "bus/1.png train/1.png train/2.png contest/a/1.png contest/b/1.png#"
      })
  void surprisingLayoutsArePointedOut(String paths, String warning) throws IOException {
    write(PICTURE, paths.split(" "));
    write("Notes".getBytes(UTF_8), "labels/1.txt");

    List<String> warnings = FolderLayout.warnings(List.of(root), root.resolve("data"));

    assertThat(warnings).hasSize(warning == null ? 0 : 1).allMatch(line -> line.contains(warning));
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
                  case SourceItem.Picture picture -> picture.file() + " is " + picture.label();
                  case SourceItem.Skipped skipped -> skipped.file() + " skipped";
                  case SourceItem.Failed failed -> failed.path() + ": " + failed.reason();
                })
        .map(line -> line.replace(root + "/", ""))
        .toList();
  }
}
