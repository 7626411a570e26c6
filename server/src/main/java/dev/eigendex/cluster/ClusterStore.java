package dev.eigendex.cluster;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.eigendex.CheckReport;
import dev.eigendex.Enrolled;
import dev.eigendex.Entry;
import dev.eigendex.Outcome;
import dev.eigendex.Page;
import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.cluster.Entries.Detail;
import dev.eigendex.cluster.Writing.Edit;
import dev.eigendex.cluster.Writing.Step;
import dev.eigendex.model.Example;
import dev.eigendex.model.Model;
import dev.eigendex.store.Generation;
import dev.eigendex.store.Monitor;
import dev.eigendex.store.Planner;
import dev.eigendex.store.Put;
import dev.eigendex.store.Sampling;
import dev.eigendex.store.Snapshot;
import dev.eigendex.store.Store;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A gallery in a cluster. It keeps only models in memory, and reads its record for every call. */
final class ClusterStore implements Store {
  private final Home home;
  private final Planner planner = new Planner();
  private volatile @Nullable Turn turn;

  ClusterStore(Home home) {
    this.home = home;
  }

  @Override
  public int masterSide() {
    return home.masterSide();
  }

  @Override
  public Settings.Crop crop() {
    return home.crop();
  }

  @Override
  public boolean withdrawn() {
    return !home.id().equals(home.register().read(home.name()).serving());
  }

  @Override
  public Snapshot snapshot() {
    return ClusterSnapshot.take(home, planner);
  }

  @Override
  public Generation generation() {
    return home.read().current().generation();
  }

  @Override
  public List<Outcome<Enrolled>> put(List<Put> puts) {
    return Lists.partition(puts, home.entries().page()).stream()
        .flatMap(page -> new Enrolling(home, page).run().stream())
        .toList();
  }

  @Override
  public List<String> delete(Collection<String> ids) {
    return edit(ids, Detail.ENTRY, _ -> null).stream()
        .flatMap(step -> Stream.ofNullable(step.before()))
        .map(deleted -> deleted.entry().id())
        .toList();
  }

  @Override
  public int deleteLabel(String label) {
    return editLabel(label, _ -> null);
  }

  @Override
  public int relabel(String from, String to) {
    return editLabel(from, old -> relabelled(old, to));
  }

  @Override
  public Optional<Entry> relabelEntry(String id, @Nullable String label) {
    Step step = edit(List.of(id), Detail.MASTER, old -> relabelled(old, label)).getFirst();
    return Optional.ofNullable(step.after()).map(Content::entry);
  }

  private static Content relabelled(Content old, @Nullable String label) {
    Entry entry = old.entry();
    var _ = old.pixels(); // Refuses a damaged picture.
    return old.with(
        new Entry(entry.id(), label, entry.pose(), entry.metadata()),
        old.formerLabels().plus(entry.label()));
  }

  /** Goes a page at a time, and leaves alone an entry that has lost the label meanwhile. */
  private int editLabel(String label, Function<Content, @Nullable Content> change) {
    Predicate<@Nullable Content> has = old -> old != null && label.equals(old.entry().label());
    int count = 0;
    String after = null;
    for (boolean more = true; more; ) {
      Page page = list(label, after, home.entries().page());
      List<String> ids = page.entries().stream().map(Entry::id).toList();
      for (Step step : edit(ids, Detail.MASTER, old -> has.test(old) ? change.apply(old) : old)) {
        count += has.test(step.before()) ? 1 : 0;
      }
      more = page.more();
      after = more ? ids.getLast() : null;
    }
    return count;
  }

  /** Changes those of these entries that exist, and throws the first failure. */
  private List<Step> edit(
      Collection<String> ids, Detail needed, Function<Content, @Nullable Content> change) {
    List<Edit> edits =
        ids.stream()
            .map(id -> new Edit(id, old -> old == null ? null : change.apply(old)))
            .toList();
    return Writing.apply(home, edits, needed).stream().map(Outcome::get).toList();
  }

  @Override
  public Optional<Entry> get(String id) {
    return home.explaining(() -> home.entries().get(id, Detail.ENTRY)).map(Content::entry);
  }

  @Override
  public Optional<Pixels> master(String id) {
    return home.explaining(() -> home.entries().get(id, Detail.MASTER)).map(Content::pixels);
  }

  @Override
  public Page list(@Nullable String label, @Nullable String afterId, int size) {
    return home.serving(generation -> home.projections(generation).list(label, afterId, size));
  }

  @Override
  public int labels() {
    return home.serving(generation -> home.projections(generation).labels());
  }

  @Override
  public List<Example> sample(int size) {
    Entries entries = home.entries();
    return home.explaining(
        () -> new Sample(entries, entries.settle()).read(size, entries.count(), Monitor.NONE));
  }

  @Override
  public void forEach(BiConsumer<Sampling.Candidate, Pixels> visitor) {
    run(() -> home.entries().scanMoment(each -> visitor.accept(each, each.pixels())));
  }

  @Override
  public void exclusively(Monitor monitor, Runnable work) {
    try (Turn own = new Turn(home, monitor)) {
      own.await();
      turn = own;
      run(work);
    } finally {
      turn = null;
    }
  }

  /** Reports to the monitor that took the turn, which is the same. */
  @Override
  public Generation rebuild(int sampleSize, Function<List<Example>, Model> learn, Monitor monitor) {
    return home.explaining(() -> requireNonNull(turn).rebuild(sampleSize, learn));
  }

  @Override
  public void expunge() {
    requireNonNull(turn).expunge();
  }

  private void run(Runnable work) {
    var _ =
        home.explaining(
            () -> {
              work.run();
              return true;
            });
  }

  @Override
  public void checkpoint() {}

  @Override
  public CheckReport check() {
    return home.serving(generation -> new Checker(home, generation).run());
  }

  @Override
  public void close() {}
}
