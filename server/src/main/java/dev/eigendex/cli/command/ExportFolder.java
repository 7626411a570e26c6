package dev.eigendex.cli.command;

import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.eigendex.cli.source.ManifestWriter;
import dev.eigendex.v1.Entry;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An export in the making: numbered pictures, in a sub-folder for each label. */
final class ExportFolder implements Closeable {
  /** At most four bytes a character, so that a name fits every file system. */
  private static final int NAME_CHARACTERS = 60;

  private static final Pattern UNSAFE = Pattern.compile("[^\\p{L}\\p{M}\\p{N}-]|^-");
  private static final Pattern WINDOWS_DEVICE = Pattern.compile("(?i)con|prn|aux|nul|(com|lpt)\\d");

  private final Path folder;
  private final Set<String> keys = new HashSet<>();
  private long size;

  /** The entries wait on disk, because the manifest's columns are known only after the last. */
  private final Path waiting;

  private final OutputStream entries;

  private ExportFolder(Path folder) throws IOException {
    this.folder = folder;
    this.waiting = folder.resolve(".entries");
    this.entries = new BufferedOutputStream(Files.newOutputStream(waiting, CREATE_NEW));
  }

  /** Takes a new or empty folder, and closes it to other users. */
  static ExportFolder create(Path folder) throws IOException {
    Files.createDirectories(folder);
    try (Stream<Path> children = Files.list(folder)) {
      if (children.findAny().isPresent()) {
        throw new FileSystemException(folder.toString(), null, "the folder is not empty");
      }
    }
    var permissions = Files.getFileAttributeView(folder, PosixFileAttributeView.class);
    if (permissions != null) {
      permissions.setPermissions(PosixFilePermissions.fromString("rwx------"));
    }
    return new ExportFolder(folder);
  }

  long size() {
    return size;
  }

  void add(Entry entry, byte[] png) throws IOException {
    Path file = folder.resolve(path(entry, ++size));
    Files.createDirectories(file.resolveSibling(""));
    Files.write(file, png, CREATE_NEW);
    keys.addAll(entry.getMetadataMap().keySet());
    entry.writeDelimitedTo(entries);
  }

  /** Writes the manifest, and returns its path. */
  Path finish() throws IOException {
    entries.close();
    Path partial = folder.resolve(".manifest");
    try (InputStream in = new BufferedInputStream(Files.newInputStream(waiting));
        var manifest = new ManifestWriter(partial, keys)) {
      for (long number = 1; number <= size; number++) {
        Entry entry = Entry.parseDelimitedFrom(in);
        manifest.write(path(entry, number), ListCommand.entry(entry));
      }
    }
    return Files.move(partial, folder.resolve("manifest.csv"));
  }

  @Override
  public void close() throws IOException {
    entries.close();
    Files.delete(waiting);
  }

  /** With no dot or slash from the label, a path cannot leave the folder. */
  private static String path(Entry entry, long number) {
    String file = String.format(Locale.ROOT, "%06d.png", number);
    if (!entry.hasLabel()) {
      return file;
    }
    int[] start = entry.getLabel().codePoints().limit(NAME_CHARACTERS).toArray();
    String name = UNSAFE.matcher(new String(start, 0, start.length)).replaceAll("_");
    return name + (WINDOWS_DEVICE.matcher(name).matches() ? "_/" : "/") + file;
  }
}
