package dev.eigendex.cli.source;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the SOURCE arguments of a command: images, folders and manifests. */
public final class Sources {
  public static final String HELP =
      "An image; a folder, whose sub-folders name the labels; or a CSV manifest with the column path, and optionally label, pose, id and any metadata.";

  private static final Pattern MANIFEST = Pattern.compile("(?is).*\\.[ct]sv");
  private static final Pattern WORKBOOK = Pattern.compile("(?is).*\\.(xlsx?|ods|numbers)");

  private Sources() {}

  /**
   * Lists what the sources hold, lazily and always in the same order. Bad input never throws: it is
   * listed as {@link SourceItem.Failed}.
   *
   * @param dataDirectory left out of any folder that contains it. Merely reading its lock file
   *     would release this process's lock
   */
  public static Iterable<SourceItem> read(List<Path> sources, Path dataDirectory) {
    return Iterables.concat(Iterables.transform(sources, source -> read(source, dataDirectory)));
  }

  /** Whether a source stands for one picture, and not for a folder or manifest of them. */
  public static boolean isImage(Path source) {
    return !Files.isDirectory(source) && !MANIFEST.matcher(source.toString()).matches();
  }

  /** Counts the pictures by reading the sources through, for a progress bar. */
  public static long count(List<Path> sources, Path dataDirectory) {
    return Iterables.size(Iterables.filter(read(sources, dataDirectory), SourceItem.Picture.class));
  }

  private static Iterable<SourceItem> read(Path source, Path dataDirectory) {
    String name = source.toString();
    try {
      if (Files.readAttributes(source, BasicFileAttributes.class).isDirectory()) {
        return () -> new FolderWalk(source, dataDirectory);
      }
    } catch (IOException e) {
      return List.of(new SourceItem.Failed(name, FileErrors.cause(e)));
    }
    if (MANIFEST.matcher(name).matches()) {
      return () -> new ManifestReader(source);
    }
    if (WORKBOOK.matcher(name).matches()) {
      return List.of(new SourceItem.Failed(name, "a manifest must be saved as \"CSV UTF-8\""));
    }
    return List.of(SourceItem.Picture.of(source, null));
  }
}
