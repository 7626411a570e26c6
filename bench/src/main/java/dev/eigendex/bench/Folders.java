package dev.eigendex.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The benchmark's places in the checkout. */
public final class Folders {
  private static final Path BENCH =
      Path.of(System.getenv().getOrDefault("EIGENDEX_BENCH", "bench"));

  private Folders() {}

  /** A folder that lasts between runs and that Git ignores, for what is slow to build. */
  public static Path cache(String name) throws IOException {
    return Files.createDirectories(BENCH.resolve("cache").resolve(name));
  }

  public static Path launcher() {
    return BENCH.toAbsolutePath().resolveSibling("eigendex");
  }

  public static Path docs() {
    return BENCH.toAbsolutePath().resolveSibling("docs");
  }

  static Path peers() {
    return BENCH.resolve("peers");
  }
}
