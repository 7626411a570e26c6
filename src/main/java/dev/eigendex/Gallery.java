package dev.eigendex;

import dev.eigendex.engine.DataDirectory;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A durable set of pictures that can be searched by appearance.
 *
 * <pre>{@code
 * try (Gallery gallery = Gallery.open(Path.of("parts"))) {
 *   gallery.enroll("bracket", Image.read(Path.of("bracket.jpg")));
 *   Match best = gallery.search(Image.read(Path.of("photo.jpg")), 5).matches().getFirst();
 * }
 * }</pre>
 *
 * <p>Any number of threads may share one. A write that has returned survives power loss, on storage
 * that honours fsync, and shows in the next search. A write that threw was applied wholly or not at
 * all. Every failure is an {@link EigendexException}. Every label is {@linkplain Labels
 * normalised}, and a blank one refused.
 */
public interface Gallery extends AutoCloseable {
  /** Opens the gallery named {@code default} in a data directory, creating either if need be. */
  static Gallery open(Path dataDirectory) {
    return DataDirectory.openDefault(dataDirectory, null);
  }

  /** Like {@link #open(Path)}, but fails if the gallery exists with other settings. */
  static Gallery open(Path dataDirectory, Settings settings) {
    return DataDirectory.openDefault(dataDirectory, settings);
  }

  default Entry enroll(@Nullable String label, Image image) {
    return enroll(Enrollment.of(label, image)).entry();
  }

  default Enrolled enroll(Enrollment enrollment) {
    return enroll(List.of(enrollment)).getFirst().get();
  }

  /** Enrolls in parallel and in one commit, with an outcome for each item in order. */
  List<Outcome<Enrolled>> enroll(List<Enrollment> enrollments);

  default SearchResult search(Image query, int top) {
    return search(query, Search.top(top));
  }

  default SearchResult search(Image query, Search search) {
    return search(List.of(query), search).getFirst().get();
  }

  /** Searches in parallel and in one generation, with an outcome for each query in order. */
  List<Outcome<SearchResult>> search(List<Image> queries, Search search);

  /** Searches with a stored entry as the query. The entry is among its own matches. */
  default SearchResult searchById(String id, Search search) {
    return searchByIds(List.of(id), search).getFirst().get();
  }

  /** Searches with stored entries in one generation, with an outcome for each id in order. */
  List<Outcome<SearchResult>> searchByIds(List<String> ids, Search search);

  /** Says whether a picture shows one label, by the threshold that searches use. */
  Verification verify(Image image, String label);

  /** Verifies at this false-accept rate, between 0 and 1, in place of the gallery's. */
  Verification verify(Image image, String label, double falseAccept);

  Coordinates project(Image image);

  /** Projects an entry's stored picture, which is not cropped again. */
  Coordinates projectById(String id);

  /**
   * Draws the mean and up to {@code count} eigenimages, at most {@link Limits#EIGENIMAGES}. They
   * are always of grey frames, by the gallery's method, since other features are not pictures.
   */
  Eigenimages eigenimages(int count);

  /** Rebuilds a picture from each of these numbers of eigenimages, or from all there are. */
  Reconstruction reconstruct(Image image, List<Integer> components);

  /** Rebuilds an entry's stored picture, which is not cropped again. */
  Reconstruction reconstructById(String id, List<Integer> components);

  Optional<Entry> get(String id);

  /** Returns the stored picture of an entry. */
  Pixels master(String id);

  /** Lists entries, of one label or of all, from the start or from after an id. */
  Page list(@Nullable String label, @Nullable String afterId, int size);

  /** Deletes entries, and returns the ids of those that existed. */
  List<String> delete(Collection<String> ids);

  /** Deletes every entry of a label, and returns how many there were. */
  int deleteLabel(String label);

  /** Moves every entry of one label to another, keeping ids, and returns how many there were. */
  int relabel(String from, String to);

  /** Gives one entry another label, or none. */
  Entry relabelEntry(String id, @Nullable String label);

  Settings settings();

  Status status();

  /** The number of the generation that serves, without the counting that {@link #status} does. */
  long generation();

  /**
   * Starts to re-learn from the stored masters, after any re-learn already under way. Fails while
   * an earlier one is changing the settings.
   */
  Reindex reindex(Settings settings);

  /** Starts to re-learn with the present settings, unless nothing has changed by then. */
  Reindex learn();

  /**
   * Starts to erase what is left of deleted and replaced entries: once done, no file of the gallery
   * holds anything of them, and the eigenspace is learned without them.
   */
  Reindex purge();

  /** Verifies every checksum, and the entries against their projections and the tree. */
  CheckReport check();

  /** Writes the gallery as it is at one moment, while other calls go on. Leaves the stream open. */
  void backup(OutputStream out);

  /**
   * Releases the data directory of a gallery from {@link #open}. One from {@link Galleries} belongs
   * to them, and stays open until they close.
   */
  @Override
  void close();
}
