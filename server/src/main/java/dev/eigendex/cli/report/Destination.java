package dev.eigendex.cli.report;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Refuses a file to write before the work is done for nothing. */
final class Destination {
  private Destination() {}

  static void check(Path file, List<Path> inputs) throws IOException {
    Path folder = file.toAbsolutePath().getParent();
    require(!Files.isDirectory(file), file + " is a folder; name a file");
    require(folder == null || Files.isDirectory(folder), "there is no folder " + folder);
    for (Path input : inputs) {
      require(
          !(Files.exists(file) && Files.exists(input) && Files.isSameFile(file, input)),
          file + " is an input, and would be overwritten");
    }
  }

  private static void require(boolean valid, String problem) {
    if (!valid) {
      throw new EigendexException(Reason.INVALID_ARGUMENT, problem);
    }
  }
}
