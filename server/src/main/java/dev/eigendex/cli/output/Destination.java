package dev.eigendex.cli.output;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Entry;
import dev.eigendex.cli.source.SourceItem;
import dev.eigendex.cli.source.Sources;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.image.Format;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** A file that a command is to write. Its checks come before the work, and keep inputs whole. */
public final class Destination {
  private static final int HEAD_BYTES = 512;

  private final Path file;
  private final Path dataDirectory;

  private Destination(Path file, Path dataDirectory) {
    this.file = file;
    this.dataDirectory = dataDirectory;
  }

  /** Refuses what cannot be written, a manifest, and a place among the galleries' own files. */
  public static Destination of(Path file, Path dataDirectory) throws IOException {
    Path folder = file.toAbsolutePath().getParent();
    require(!Files.isDirectory(file), file + " is a folder; name a file");
    require(folder == null || Files.isDirectory(folder), "there is no folder " + folder);
    var destination = new Destination(file, dataDirectory);
    require(
        !destination.isInside(dataDirectory.resolve("galleries")),
        file + " is among the galleries' own files");
    destination.requireSpared(destination.exists() && !Sources.isImage(file), "a manifest");
    return destination;
  }

  /** For an output that is no picture, and so cannot be the successor of one. */
  public Destination sparePictures() throws IOException {
    requireSpared(exists() && Format.isPicture(head()), "a picture");
    return this;
  }

  /** Refuses a source, and a picture that a source leads to by a manifest's row or a link. */
  public Destination spareSources(List<Path> sources) throws IOException {
    if (exists()) {
      for (Path source : sources) {
        requireSpared(is(source), "an input");
      }
      for (SourceItem found : Sources.read(sources, dataDirectory)) {
        requireSpared(
            found instanceof SourceItem.Picture picture && is(picture.file()), "an input");
      }
    }
    return this;
  }

  /** Refuses a file in any of these folders, unless it starts as an earlier output does. */
  public Destination spareFolders(List<Path> folders, byte[] ownStart) throws IOException {
    if (exists() && !Arrays.equals(Arrays.copyOf(head(), ownStart.length), ownStart)) {
      for (Path folder : folders) {
        requireSpared(isInside(folder), "in the source " + folder);
      }
    }
    return this;
  }

  /** Refuses the file that an entry was enrolled from. */
  public void spareEnrolled(RemoteGallery gallery) throws IOException {
    if (exists()) {
      Iterator<dev.eigendex.v1.Entry> entries = gallery.entries(null).iterator();
      String name = String.valueOf(file.toRealPath().getFileName());
      while (entries.hasNext()) {
        String source = entries.next().getMetadataOrDefault(Entry.SOURCE, "");
        requireSpared(
            source.endsWith(name) && source.indexOf(0) < 0 && is(Path.of(source)),
            "a picture of the gallery");
      }
    }
  }

  /** A device, a pipe or an empty file has nothing to lose. */
  private boolean exists() throws IOException {
    return Files.isRegularFile(file) && Files.size(file) > 0;
  }

  private boolean is(Path other) throws IOException {
    return Files.exists(other) && Files.isSameFile(file, other);
  }

  private boolean isInside(Path folder) throws IOException {
    Path place = Files.isRegularFile(file) ? file : file.toAbsolutePath().resolveSibling("");
    return Files.isDirectory(folder) && place.toRealPath().startsWith(folder.toRealPath());
  }

  private byte[] head() throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(HEAD_BYTES);
    }
  }

  private void requireSpared(boolean harmed, String what) {
    require(!harmed, file + " is " + what + ", and would be overwritten");
  }

  private static void require(boolean valid, String problem) {
    if (!valid) {
      throw new EigendexException(Reason.INVALID_ARGUMENT, problem);
    }
  }
}
