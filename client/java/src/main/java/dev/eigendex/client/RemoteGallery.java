package dev.eigendex.client;

import static dev.eigendex.client.Calls.await;

import dev.eigendex.v1.CheckResponse;
import dev.eigendex.v1.EnrollStreamResponse;
import dev.eigendex.v1.Enrolled;
import dev.eigendex.v1.Enrollment;
import dev.eigendex.v1.Entry;
import dev.eigendex.v1.GalleryStatus;
import dev.eigendex.v1.GetEigenimagesResponse;
import dev.eigendex.v1.GetEntryResponse;
import dev.eigendex.v1.Image;
import dev.eigendex.v1.ListEntriesResponse;
import dev.eigendex.v1.ProjectResponse;
import dev.eigendex.v1.ReconstructResponse;
import dev.eigendex.v1.SearchOptions;
import dev.eigendex.v1.SearchOutcome;
import dev.eigendex.v1.SearchResult;
import dev.eigendex.v1.Settings;
import dev.eigendex.v1.VerifyResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A gallery on a server. Calls block; {@link #async()} has forms that do not. */
public final class RemoteGallery {
  private static final int PAGE_SIZE = 1000;

  private final Calls calls;
  private final String name;
  private final AsyncGallery inline;

  RemoteGallery(Calls calls, String name) {
    this.calls = calls;
    this.name = name;
    inline = new AsyncGallery(calls.withInline(true), name);
  }

  public String name() {
    return name;
  }

  public AsyncGallery async() {
    return new AsyncGallery(calls, name);
  }

  /** Returns a handle whose calls each have this deadline, or none if it is zero. */
  public RemoteGallery withTimeout(Duration timeout) {
    return new RemoteGallery(calls.withTimeout(timeout), name);
  }

  /** Makes the gallery, with defaults for the settings that are unset. */
  public GalleryStatus create(Settings settings) {
    return await(inline.create(settings));
  }

  public GalleryStatus createIfAbsent() {
    return createIfAbsent(Settings.getDefaultInstance());
  }

  /** Makes the gallery, or checks that it has those settings that are set. */
  public GalleryStatus createIfAbsent(Settings settings) {
    return await(inline.createIfAbsent(settings));
  }

  public GalleryStatus status() {
    return await(inline.status());
  }

  /** Deletes the gallery and all its files. */
  public void drop() {
    await(inline.drop());
  }

  public Enrolled enroll(String label, Image image) {
    return await(inline.enroll(label, image));
  }

  /** Adds or replaces an entry, which is durable and searchable on return. */
  public Enrolled enroll(Enrollment enrollment) {
    return await(inline.enroll(enrollment));
  }

  /**
   * Enrolls any number of pictures in shared commits, holding only a bounded window of them. Both
   * functions run on the calling thread. If this throws, the pictures that were reported stay
   * enrolled, and it is safe to enroll them all again.
   *
   * @param read makes a source's enrollment just before it is sent. A {@link CallException} from it
   *     fails that source alone
   * @param report hears of each source once, in order, when it is durable or has failed
   */
  public <T> void enrollAll(
      Iterable<T> sources,
      Function<T, Enrollment> read,
      BiConsumer<T, EnrollStreamResponse> report) {
    new BulkEnroll<>(calls.channel(), name, read, report).run(sources);
  }

  public SearchResult search(Image query, int top) {
    return await(inline.search(query, top));
  }

  public SearchResult search(Image query, SearchOptions options) {
    return await(inline.search(query, options));
  }

  /** Searches with a stored entry as the query. The entry is among its own matches. */
  public SearchResult searchById(String id, SearchOptions options) {
    return await(inline.searchById(id, options));
  }

  /** Searches in parallel and in one generation, with an outcome for each query in order. */
  public List<SearchOutcome> searchMany(List<Image> queries, SearchOptions options) {
    return await(inline.searchMany(queries, options));
  }

  public List<SearchOutcome> searchManyById(List<String> ids, SearchOptions options) {
    return await(inline.searchManyById(ids, options));
  }

  /** Says whether a picture shows one label. */
  public VerifyResponse verify(Image image, String label) {
    return await(inline.verify(image, label));
  }

  /** Verifies at this false-accept rate, between 0 and 1, in place of the gallery's. */
  public VerifyResponse verify(Image image, String label, double falseAccept) {
    return await(inline.verify(image, label, falseAccept));
  }

  public ProjectResponse project(Image image) {
    return await(inline.project(image));
  }

  /** Projects an entry's stored picture, which is not cropped again. */
  public ProjectResponse projectById(String id) {
    return await(inline.projectById(id));
  }

  /** Draws the mean and up to {@code count} eigenimages. */
  public GetEigenimagesResponse eigenimages(int count) {
    return await(inline.eigenimages(count));
  }

  /** Rebuilds a picture from each of these numbers of eigenimages. */
  public ReconstructResponse reconstruct(Image image, List<Integer> components) {
    return await(inline.reconstruct(image, components));
  }

  /** Rebuilds an entry's stored picture, which is not cropped again. */
  public ReconstructResponse reconstructById(String id, List<Integer> components) {
    return await(inline.reconstructById(id, components));
  }

  public Entry get(String id) {
    return await(inline.get(id));
  }

  /** Returns an entry with its stored picture as a PNG file. */
  public GetEntryResponse getWithMaster(String id) {
    return await(inline.getWithMaster(id));
  }

  /**
   * Lists the entries of a label, or all of them, in the order of their ids, fetching pages as
   * needed.
   */
  public Stream<Entry> entries(@Nullable String label) {
    return Stream.iterate(
            Optional.of(page(label, PAGE_SIZE, "")),
            Optional::isPresent,
            last ->
                last.map(ListEntriesResponse::getNextPageToken)
                    .filter(token -> !token.isEmpty())
                    .map(token -> page(label, PAGE_SIZE, token)))
        .flatMap(page -> page.orElseThrow().getEntriesList().stream());
  }

  /** Lists one page of a label, or of all. The first page has an empty token. */
  public ListEntriesResponse page(@Nullable String label, int size, String token) {
    return await(inline.page(label, size, token));
  }

  /** Deletes entries, and returns the ids of those that existed. */
  public List<String> delete(Collection<String> ids) {
    return await(inline.delete(ids));
  }

  /** Deletes every entry of a label, and returns how many there were. */
  public int deleteLabel(String label) {
    return await(inline.deleteLabel(label));
  }

  /** Moves every entry of one label to another, and returns how many there were. */
  public int relabel(String from, String to) {
    return await(inline.relabel(from, to));
  }

  /** Gives one entry another label, or none. */
  public Entry relabelEntry(String id, @Nullable String label) {
    return await(inline.relabelEntry(id, label));
  }

  /** Starts to re-learn, keeping the settings that are unset. */
  public RemoteOperation reindex(Settings changes) {
    return await(inline.reindex(changes));
  }

  /** Starts to re-learn, unless nothing has changed. */
  public RemoteOperation learn() {
    return await(inline.learn());
  }

  /** Starts to erase what is left of deleted and replaced entries. */
  public RemoteOperation purge() {
    return await(inline.purge());
  }

  /** Verifies every checksum, and the entries against their projections and the tree. */
  public CheckResponse check() {
    return await(inline.check());
  }

  /**
   * Writes the gallery as it is at one moment to a file that only its owner can read. The file is
   * replaced only once the backup is whole.
   */
  public void backup(Path file) {
    backups().save(file);
  }

  /** Writes the gallery as it is at one moment, and leaves the stream open. */
  public void backup(OutputStream out) throws IOException {
    backups().download(out);
  }

  /**
   * Makes this gallery from a backup. Nothing changes until the whole backup is verified.
   *
   * @param replace whether an existing gallery may be overwritten
   */
  public GalleryStatus restore(Path file, boolean replace) {
    return backups().load(file, replace);
  }

  public GalleryStatus restore(InputStream backup, boolean replace) throws IOException {
    return backups().upload(backup, replace);
  }

  private Backups backups() {
    return new Backups(calls.channel(), name);
  }
}
