package dev.eigendex.cli.source;

import dev.eigendex.Enrollment;
import dev.eigendex.Entry;
import dev.eigendex.Image;
import dev.eigendex.Labels;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One file or row of a source. */
public sealed interface SourceItem {
  /** A file to read as a picture, with what its source says about it. */
  record Picture(
      Path file,
      @Nullable String id,
      @Nullable String label,
      @Nullable Double pose,
      Map<String, String> metadata)
      implements SourceItem {
    static Picture of(Path file, @Nullable String label) {
      return new Picture(file, null, label, null, Map.of(Entry.SOURCE, origin(file)));
    }

    /** Absolute, so that importing again from another folder changes nothing. */
    static String origin(Path file) {
      return file.toAbsolutePath().normalize().toString();
    }

    /** Reads the file. The label is normalised, so that it compares with those of matches. */
    public Enrollment enrollment() {
      return new Enrollment(Image.read(file), id, Labels.normalise(label), pose, metadata);
    }
  }

  /** Something in a folder that was never meant as a picture. */
  record Skipped(Path file) implements SourceItem {}

  /** A file, or a row of the manifest at {@code path}, that cannot be used. */
  record Failed(String path, String reason) implements SourceItem {
    @Override
    public String toString() {
      return reason.contains(path + ":") ? reason : path + ": " + reason;
    }
  }
}
