package dev.eigendex.cli.source;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds a file whose path is written in another Unicode form. macOS stores accents apart from their
 * letters and keyboards type them joined, and one path can mix the two.
 */
final class PathSpellings {
  /** The children of each folder by their composed names, so that no folder is listed twice. */
  private final Map<Path, ListMultimap<String, Path>> folders = new HashMap<>();

  /** Each name that is there as written, or is there in no form, stays as written. */
  Path find(Path written) throws BadManifest {
    if (CharMatcher.ascii().matchesAllOf(written.toString()) || Files.exists(written)) {
      return written;
    }
    Path parent = written.getParent();
    Path folder = parent == null ? Path.of("") : find(parent);
    Path exact = folder.resolve(written.getFileName());
    if (Files.exists(exact)) {
      return exact;
    }
    List<Path> alike =
        folders.computeIfAbsent(folder, PathSpellings::list).get(composedName(exact));
    if (alike.size() > 1) {
      throw new BadManifest(
          "\""
              + exact
              + "\" could be any of "
              + alike.size()
              + " names that differ only in their Unicode form; rename them");
    }
    return alike.isEmpty() ? exact : alike.getFirst();
  }

  private static ListMultimap<String, Path> list(Path folder) {
    ListMultimap<String, Path> byName = ArrayListMultimap.create();
    try (Stream<Path> children = Files.list(folder)) {
      children.forEach(child -> byName.put(composedName(child), child));
    } catch (IOException | UncheckedIOException _) {
      // Reading the picture names the fault.
    }
    return byName;
  }

  private static String composedName(Path path) {
    return Normalizer.normalize(path.getFileName().toString(), Normalizer.Form.NFC);
  }
}
