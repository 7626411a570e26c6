package dev.eigendex.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.eigendex.Enrollment;
import dev.eigendex.Entry;
import dev.eigendex.Image;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The public image sets kept beside the checkout. Without them a test skips, except in CI. */
public final class SharedData {
  private SharedData() {}

  /** The root of the checkout. */
  public static Path checkout() {
    Path folder = Path.of("").toAbsolutePath();
    while (!Files.exists(folder.resolve("LICENSE"))) {
      folder = folder.getParent();
    }
    return folder;
  }

  public static Path path(String relative) {
    Path data = checkout().resolveSibling("shared/data");
    if (System.getenv("CI") == null) {
      assumeTrue(Files.isDirectory(data), "the public image sets are not at ../shared/data");
    }
    assertThat(data.resolve(relative)).exists();
    return data.resolve(relative).normalize();
  }

  /** One side of a split, such as "orl-5.enroll". */
  public static List<Enrollment> split(String name) {
    return manifest("splits/" + name + ".csv");
  }

  public static List<Enrollment> manifest(String relative) {
    Path manifest = path(relative);
    try {
      return Files.readAllLines(manifest).stream()
          .skip(1)
          .map(line -> line.split(",", -1))
          .map(
              cells ->
                  new Enrollment(
                      Image.read(manifest.resolveSibling(cells[0])),
                      null,
                      cells[1],
                      cells.length > 2 ? Double.valueOf(cells[2]) : null,
                      Map.of(Entry.SOURCE, cells[0])))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
