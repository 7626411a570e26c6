package dev.eigendex.engine;

import dev.eigendex.CheckReport;
import dev.eigendex.Coordinates;
import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Eigenimages;
import dev.eigendex.Enrolled;
import dev.eigendex.Enrollment;
import dev.eigendex.Entry;
import dev.eigendex.Gallery;
import dev.eigendex.Image;
import dev.eigendex.Labels;
import dev.eigendex.Limits;
import dev.eigendex.Outcome;
import dev.eigendex.Page;
import dev.eigendex.Pixels;
import dev.eigendex.Reconstruction;
import dev.eigendex.Reindex;
import dev.eigendex.Search;
import dev.eigendex.SearchResult;
import dev.eigendex.Settings;
import dev.eigendex.Status;
import dev.eigendex.Verification;
import dev.eigendex.image.Master;
import dev.eigendex.image.Masters;
import dev.eigendex.model.PixelEigenspace;
import dev.eigendex.store.Backup;
import dev.eigendex.store.Edit;
import dev.eigendex.store.FormerLabels;
import dev.eigendex.store.Generation;
import dev.eigendex.store.Put;
import dev.eigendex.store.Snapshot;
import dev.eigendex.store.StorageErrors;
import dev.eigendex.store.Store;
import dev.eigendex.store.Superseded;
import java.io.OutputStream;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A gallery on any store: pictures become masters here, and projections become answers. */
final class LiveGallery implements Gallery {
  private static final int MOST_SNAPSHOTS = 5;

  private final Store store;
  private final Learner learner;
  private final ComputePool pool;
  private final PixelEigenspaceCache pixelEigenspaces;
  private final Runnable onClose;
  private final AtomicBoolean open = new AtomicBoolean(true);

  LiveGallery(Store store, Learner learner, ComputePool pool, Runnable onClose) {
    this.pool = pool;
    this.store = store;
    this.learner = learner;
    this.onClose = onClose;
    pixelEigenspaces = new PixelEigenspaceCache(store);
  }

  @Override
  public List<Outcome<Enrolled>> enroll(List<Enrollment> enrollments) {
    Limits.require(enrollments.size(), Limits.BATCH, "images in a batch");
    return pool
        .call(
            enrollments,
            () -> Batches.together(Batches.each(enrollments, this::prepare), store()::put))
        .stream()
        .map(stored -> stored.map(Outcome::get))
        .toList();
  }

  private Put prepare(Enrollment item) {
    Master master = master(item.image());
    Put.DerivedIds derived = null;
    String id = item.id();
    if (id == null) {
      derived = Ids.derive(item);
      id = derived.preferred();
    }
    Entry entry = new Entry(id, item.label(), item.pose(), item.metadata());
    return new Put(entry, master.pixels(), derived, FormerLabels.NONE, master.notes());
  }

  private Master master(Image image) {
    return Masters.of(image, store().crop(), store.masterSide());
  }

  @Override
  public List<Outcome<SearchResult>> search(List<Image> queries, Search search) {
    requireBatch(queries, search);
    return pool.call(queries, () -> searchPictures(queries, search));
  }

  private List<Outcome<SearchResult>> searchPictures(List<Image> queries, Search search) {
    if (!search.allSubjects()) {
      return answer(Batches.each(queries, this::master), search);
    }
    var subjects = new Subjects(search, store().crop(), store.masterSide());
    return Batches.together(
        subjects.find(queries), found -> recognise(now -> subjects.recognise(found, now)));
  }

  @Override
  public List<Outcome<SearchResult>> searchByIds(List<String> ids, Search search) {
    requireBatch(ids, search);
    if (search.allSubjects()) {
      throw new EigendexException(
          Reason.INVALID_ARGUMENT,
          "a stored entry is one subject, so an id does not go with a search for all");
    }
    AtomicReference<@Nullable EigendexException> outage = new AtomicReference<>();
    return pool
        .call(ids, () -> answer(Batches.each(ids, id -> stored(id, outage)), search))
        .stream()
        .map(outcome -> outcome.map(LiveGallery::withoutBox))
        .toList();
  }

  /** The picture that a stored master was cut from is gone. */
  private static SearchResult withoutBox(SearchResult result) {
    return new SearchResult(
        result.matches(), result.generation(), result.residual(), result.verdict(), result.notes());
  }

  private Master stored(String id) {
    return new Master(master(id), List.of());
  }

  /** Once one read has waited in vain for the store, the rest of its batch do not. */
  private Master stored(String id, AtomicReference<@Nullable EigendexException> outage) {
    EigendexException known = outage.get();
    if (known != null) {
      throw known;
    }
    try {
      return stored(id);
    } catch (EigendexException e) {
      if (e.reason() == Reason.UNAVAILABLE) {
        outage.set(e);
      }
      throw e;
    }
  }

  private static void requireBatch(List<?> queries, Search search) {
    Limits.require(queries.size(), Limits.BATCH, "images in a batch");
    Limits.require((long) queries.size() * search.top(), Limits.MATCHES, "matches in a batch");
  }

  private List<Outcome<SearchResult>> answer(List<Outcome<Master>> queries, Search search) {
    return Batches.together(queries, masters -> recognise(now -> now.search(masters, search)));
  }

  @Override
  public Verification verify(Image image, String label) {
    return verifyAt(image, label, null);
  }

  @Override
  public Verification verify(Image image, String label, double falseAccept) {
    Settings.requireFalseAccept(falseAccept);
    return verifyAt(image, label, falseAccept);
  }

  private Verification verifyAt(Image image, String label, @Nullable Double falseAccept) {
    String normal = Labels.require(label);
    Master master = master(image);
    return recognise(now -> now.verify(master, normal, falseAccept));
  }

  @Override
  public Coordinates project(Image image) {
    return project(master(image));
  }

  @Override
  public Coordinates projectById(String id) {
    return project(stored(id));
  }

  private Coordinates project(Master master) {
    return recognise(now -> now.project(master));
  }

  /** Starts again from the projection if the generation goes, so that no answer mixes two. */
  private <T> T recognise(Function<Recogniser, T> question) {
    for (int attempt = 1; ; attempt++) {
      try {
        return question.apply(new Recogniser(learner().searchable(), store::master));
      } catch (Superseded e) {
        if (attempt == MOST_SNAPSHOTS) {
          throw new EigendexException(
              Reason.UNAVAILABLE, "the gallery re-learns faster than this call can search it", e);
        }
      }
    }
  }

  @Override
  public Eigenimages eigenimages(int count) {
    requireEigenimages(count);
    return pixelEigenspace().eigenimages(count);
  }

  @Override
  public Reconstruction reconstruct(Image image, List<Integer> components) {
    return reconstruct(() -> master(image), components);
  }

  @Override
  public Reconstruction reconstructById(String id, List<Integer> components) {
    return reconstruct(() -> stored(id), components);
  }

  private Reconstruction reconstruct(Supplier<Master> read, List<Integer> components) {
    Limits.require(components.size(), Limits.EIGENIMAGES, "steps in a reconstruction");
    components.forEach(LiveGallery::requireEigenimages);
    Master master = read.get();
    return pixelEigenspace().reconstruct(master.pixels(), components);
  }

  private PixelEigenspace pixelEigenspace() {
    return pixelEigenspaces.of(learner().searchable().generation());
  }

  private static void requireEigenimages(int count) {
    if (count < 0) {
      throw new EigendexException(
          Reason.INVALID_ARGUMENT, "a number of eigenimages must not be negative, but is " + count);
    }
    Limits.require(count, Limits.EIGENIMAGES, "eigenimages");
  }

  @Override
  public Optional<Entry> get(String id) {
    return store().get(id);
  }

  @Override
  public Pixels master(String id) {
    return store().master(id).orElseThrow(() -> notFound(id));
  }

  @Override
  public Page list(@Nullable String label, @Nullable String afterId, int size) {
    if (size < 1) {
      throw new EigendexException(
          Reason.INVALID_ARGUMENT, "a page must hold at least 1 entry, but holds " + size);
    }
    Limits.require(size, Limits.BATCH, "entries in a page");
    return store().list(label == null ? null : Labels.require(label), afterId, size);
  }

  @Override
  public List<String> delete(Collection<String> ids) {
    Limits.require(ids.size(), Limits.BATCH, "ids in a batch");
    return store().edit(List.copyOf(ids), Edit.DELETE).stream().map(Entry::id).toList();
  }

  @Override
  public int deleteLabel(String label) {
    return store().editLabel(Labels.require(label), Edit.DELETE);
  }

  @Override
  public int relabel(String from, String to) {
    return store().editLabel(Labels.require(from), new Edit.Relabel(Labels.requireStorable(to)));
  }

  @Override
  public Entry relabelEntry(String id, @Nullable String label) {
    var relabel = new Edit.Relabel(label == null ? null : Labels.requireStorable(label));
    return store().edit(List.of(id), relabel).stream()
        .findAny()
        .map(relabel::entry)
        .orElseThrow(() -> notFound(id));
  }

  @Override
  public Settings settings() {
    return store().generation().settings();
  }

  @Override
  public long generation() {
    return store().generation().number();
  }

  @Override
  public Status status() {
    Snapshot now = store().snapshot();
    Generation generation = now.generation();
    RelearnRules.Decision next = learner.decision(now);
    Reindex.Progress here = learner.running();
    return new Status(
        generation.settings(),
        now.model().featuresInUse(),
        now.size(),
        store.labels(),
        generation.number(),
        now.model().components(),
        now.model().clampedToRank(),
        generation.learnedAt(),
        now.pendingChanges(),
        next.due(),
        next.reason(),
        here != null ? here : now.relearning(),
        learner.lastFailure(),
        conflicts(now));
  }

  /** A conflict that was cured by merging or deleting a label goes at once, not at a re-learn. */
  private List<Status.Conflict> conflicts(Snapshot now) {
    Map<String, Boolean> held = new HashMap<>();
    Predicate<String> exists =
        label ->
            now.pendingChanges() == 0
                || held.computeIfAbsent(
                    label, _ -> !store.list(label, null, 1).entries().isEmpty());
    return now.model().conflicts().stream()
        .sorted(Comparator.comparingInt(Status.Conflict::pictures).reversed())
        .filter(conflict -> exists.test(conflict.label()) && exists.test(conflict.other()))
        .limit(Limits.CONFLICTS)
        .toList();
  }

  @Override
  public Reindex reindex(Settings settings) {
    if (settings.crop() != store().crop()) {
      throw new EigendexException(
          Reason.SETTINGS_CONFLICT,
          "the crop is fixed at enrollment; enroll the pictures into a new gallery to change it");
    }
    return learner().reindex(settings);
  }

  @Override
  public Reindex learn() {
    return learner().learn();
  }

  @Override
  public Reindex purge() {
    return learner().purge();
  }

  @Override
  public CheckReport check() {
    return pool.call(store()::check);
  }

  @Override
  public void backup(OutputStream out) {
    StorageErrors.run(() -> Backup.write(store(), out));
  }

  @Override
  public void close() {
    onClose.run();
  }

  boolean withdrawn() {
    return store.withdrawn();
  }

  void tick() {
    learner.tick();
  }

  /** Closes the gallery for good, which is its owner's to do. */
  void shutDown() {
    if (open.getAndSet(false)) {
      try (store) {
        learner.close();
      }
    }
  }

  private Store store() {
    requireOpen();
    return store;
  }

  private Learner learner() {
    requireOpen();
    return learner;
  }

  private void requireOpen() {
    if (!open.get()) {
      throw StorageErrors.closed();
    }
  }

  private static EigendexException notFound(String id) {
    return new EigendexException(Reason.ENTRY_NOT_FOUND, "no entry has the id " + id);
  }
}
