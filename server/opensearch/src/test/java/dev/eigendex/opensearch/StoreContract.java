package dev.eigendex.opensearch;

import static dev.eigendex.opensearch.Cases.QUICK;
import static dev.eigendex.opensearch.Cases.backup;
import static dev.eigendex.opensearch.Cases.enroll;
import static dev.eigendex.opensearch.Cases.filled;
import static dev.eigendex.opensearch.Cases.ids;
import static dev.eigendex.opensearch.Cases.item;
import static dev.eigendex.opensearch.Cases.items;
import static dev.eigendex.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.CheckReport;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Enrolled;
import dev.eigendex.Enrolled.Change;
import dev.eigendex.Enrolled.Labelling;
import dev.eigendex.Enrollment;
import dev.eigendex.Entry;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Image;
import dev.eigendex.Limits;
import dev.eigendex.Match;
import dev.eigendex.Outcome;
import dev.eigendex.Page;
import dev.eigendex.Search;
import dev.eigendex.SearchResult;
import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.image.Png;
import dev.eigendex.testing.Pictures;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What every store must do. Tests write through {@link #one} and read through {@link #other}, which
 * on a cluster are two servers.
 */
abstract class StoreContract {
  Galleries one;
  Galleries other;

  /**
   * The gallery "old", as format 1 stored it before labels were normalised. It is never written
   * again. Its pictures are {@link #old} 0 to 5, enrolled with the labels of {@link #SPELLINGS}, a
   * pose of 10n and the metadata n. Picture 5 was also enrolled as bob, and 3 was relabelled to the
   * first spelling.
   */
  static final Path FROZEN = Path.of("../../src/test/resources/frozen/format-1-labels");

  private static final String ZOE = "Zo\u00eb";
  private static final String ZOE_DECOMPOSED = "Zoe\u0308";
  private static final List<String> SPELLINGS =
      List.of(ZOE_DECOMPOSED, ZOE, " ann\u00a0", "ann ", " ");

  /** Puts the files or indices of the {@link #FROZEN} gallery in place. */
  abstract void installFrozen() throws IOException;

  @AfterEach
  void closeBoth() {
    one.close();
    other.close();
  }

  @Test
  void galleriesAreCreatedDroppedAndCreatedAgain() {
    assertThat(other.names()).isEmpty();
    assertFails(Reason.GALLERY_NOT_FOUND, () -> other.get("Staff"));
    filled(one, "Staff", 3);
    one.create("x.-_9", QUICK);
    assertThat(other.names()).containsExactly("Staff", "x.-_9");
    assertFails(Reason.GALLERY_NOT_FOUND, () -> other.get("staff"));
    assertFails(Reason.GALLERY_EXISTS, () -> other.create("Staff", QUICK));
    assertFails(Reason.INVALID_ARGUMENT, () -> other.create("*", QUICK));
    Gallery stale = other.get("Staff");
    assertThat(ids(stale)).hasSize(3);

    one.drop("Staff");
    assertFails(Reason.CLOSED, () -> stale.enroll(item(5)));
    one.create("Staff", QUICK.withFrame(8, 8)).enroll(item(7));
    assertFails(Reason.CLOSED, () -> stale.enroll(item(5)));
    assertThat(ids(other.get("Staff"))).containsExactly("e7");
    assertThat(other.get("Staff").settings()).isEqualTo(QUICK.withFrame(8, 8));
    one.drop("Staff");
    assertFails(Reason.GALLERY_NOT_FOUND, () -> other.get("Staff"));
    assertFails(Reason.GALLERY_NOT_FOUND, () -> other.drop("Staff"));
  }

  @Test
  void writesSayWhatTheyChanged() {
    Gallery writer = filled(one, "g", 2);
    Gallery reader = other.get("g");
    Enrollment changed = item(9).withId("e1");
    assertThat(enroll(writer, List.of(item(0), changed, item(2), item(2), item(3).withId("e2"))))
        .containsExactly(
            Change.UNCHANGED, Change.REPLACED, Change.ADDED, Change.UNCHANGED, Change.REPLACED);
    assertThat(reader.master("e2").samples()).isEqualTo(Pictures.view(3, 3).samples());
    assertThat(writer.delete(List.of("e0", "nobody", "e0"))).containsExactly("e0");
    assertThat(reader.delete(List.of("e0"))).isEmpty();
    assertThat(reader.get("e0")).isEmpty();
    assertFails(Reason.ENTRY_NOT_FOUND, () -> reader.relabelEntry("e0", "x"));
    assertThat(reader.enroll(item(0)).change()).isEqualTo(Change.ADDED);

    assertThat(writer.relabel("s3", "s1")).isEqualTo(1);
    assertThat(writer.relabelEntry("e0", null).label()).isNull();
    assertThat(reader.status().labels()).isEqualTo(1);
    assertThat(reader.relabel("s1", "s1")).isEqualTo(2);
    assertThat(writer.deleteLabel("s1")).isEqualTo(2);
    assertThat(ids(reader)).containsExactly("e0");
    assertThat(reader.check().problems()).isEmpty();
  }

  @Test
  void anUnchangedGalleryDoesNotLearnAgain() {
    Gallery writer = filled(one, "g", 20);
    writer.delete(List.of("e19"));
    long generation = writer.learn().await();
    enroll(writer, items(0, 19));
    writer.delete(List.of("e19"));
    Gallery reader = other.get("g");
    assertThat(reader.status().pendingChanges()).isZero();
    assertThat(reader.learn().await()).isEqualTo(generation);
    assertThat(reader.searchById("e1", Search.top(1)).generation()).isEqualTo(generation);
  }

  @Test
  void pendingChangesCountEveryWriteSinceLearning() {
    Gallery writer = filled(one, "g", 5);
    Gallery reader = other.get("g");
    assertThat(reader.status().pendingChanges()).isEqualTo(5);
    writer.relabelEntry("e0", "before");
    long generation = writer.learn().await();
    assertThat(reader.generation()).isEqualTo(generation);

    writer.relabelEntry("e0", "a");
    reader.relabelEntry("e0", "b");
    writer.relabelEntry("e0", "b");
    assertThat(reader.status().pendingChanges()).isEqualTo(2);
    writer.delete(List.of("e0"));
    enroll(writer, List.of(item(0), item(1), item(7).withId("e2"), item(2)));
    assertThat(reader.status().pendingChanges()).isEqualTo(6);

    writer.learn().await();
    writer.relabelEntry("e0", "c");
    assertThat(reader.status().pendingChanges()).isOne();
  }

  @Test
  void aSmallGalleryLearnsFromEachWriteBeforeTheNextSearch() {
    Gallery writer = one.create("g", QUICK);
    Gallery reader = other.get("g");
    assertThat(reader.search(Pictures.view(0, 0), 3).matches()).isEmpty();
    for (int n = 0; n < 4; n++) {
      writer.enroll(item(n));
      SearchResult found = reader.search(Pictures.view(n, 99), 1);
      assertThat(ids(found)).containsExactly("e" + n);
      assertThat(found.generation()).isEqualTo(n + 1);
      assertThat(writer.status().pendingChanges()).isZero();
    }
  }

  @Test
  void anyTextIsKeptAndOrderedAsJavaOrdersIt() {
    List<String> texts =
        List.of(
            "a", "A", "*", "../_all?x=#", "\"}\n{", "\0", "é", "\uFFFD", "😀", "語".repeat(1024));
    Gallery writer = one.create("g", QUICK);
    List<Enrollment> items = new ArrayList<>();
    for (String text : texts) {
      Map<String, String> metadata = new HashMap<>(Map.of(text, text, "long", "語".repeat(40_000)));
      IntStream.range(0, 200).forEach(n -> metadata.put(items.size() + "." + n, ""));
      items.add(new Enrollment(Pictures.view(items.size(), 0), text, text, null, metadata));
    }
    enroll(writer, items);

    Gallery reader = other.get("g");
    List<String> paged = new ArrayList<>();
    for (boolean more = true; more; ) {
      Page page = reader.list(null, paged.isEmpty() ? null : paged.getLast(), 3);
      page.entries().forEach(entry -> paged.add(entry.id()));
      more = page.more();
    }
    assertThat(paged).isEqualTo(texts.stream().sorted().toList());
    for (Enrollment item : items) {
      String text = item.id();
      Entry entry = new Entry(text, text, null, item.metadata());
      assertThat(reader.get(text)).contains(entry);
      assertThat(reader.list(text, null, 5).entries()).containsExactly(entry);
      assertThat(ids(reader.searchById("a", Search.top(5).where(text, text))))
          .containsExactly(text);
    }
    assertThat(reader.list("x".repeat(100_000), "\uD800", 5).entries()).isEmpty();
    assertThat(reader.list(null, "語".repeat(100_000), 5).entries()).hasSize(2);
  }

  @Test
  void exactAnswersAreThoseOfAScan() {
    Gallery writer = filled(one, "g", 90);
    // Copies tie exactly, and there are more of them than one page of hits holds.
    List<Enrollment> all = new ArrayList<>(items(0, 90));
    for (int n = 0; n < 40; n++) {
      all.add(Enrollment.of(n % 3 == 0 ? null : "t" + n % 5, item(1).image()).withId("c" + n));
    }
    enroll(writer, all);
    Gallery reader = other.get("g");
    Map<String, float[]> points = new HashMap<>();
    all.forEach(item -> points.put(item.id(), reader.project(item.image()).values()));

    for (Image query : List.of(Pictures.view(1, 1), Pictures.view(1, 500), Pictures.view(20, 0))) {
      float[] at = reader.project(query).values();
      List<Match> scan =
          all.stream()
              .map(
                  item -> {
                    double distance = Vectors.distance(at, points.get(item.id()));
                    return new Match(item.id(), item.label(), distance, null, item.metadata());
                  })
              .sorted(Comparator.comparingDouble(Match::distance).thenComparing(Match::id))
              .toList();
      for (Search plain : List.of(Search.top(1), Search.top(7), Search.top(Limits.TOP))) {
        for (Search search :
            List.of(
                plain,
                plain.byLabel(),
                plain.where("half", "1").where("third", "2"),
                plain.where("half", "2"),
                plain.within(0),
                plain.within(scan.get(50).distance()).byLabel().using(Search.Index.SCAN))) {
          assertThat(reader.search(query, search).matches())
              .as(search.toString())
              .map(StoreContract::withoutChance)
              .isEqualTo(narrowed(scan, search));
        }
      }
      assertThat(reader.verify(query, "s2").distance())
          .isEqualTo(
              scan.stream().filter(m -> "s2".equals(m.label())).findFirst().get().distance());
    }
    assertFails(Reason.LABEL_NOT_FOUND, () -> reader.verify(Pictures.view(0, 0), "nobody"));
  }

  /** The chance is the model's estimate, which a scan does not make. */
  private static Match withoutChance(Match match) {
    return new Match(match.id(), match.label(), match.distance(), match.pose(), match.metadata());
  }

  private static List<Match> narrowed(List<Match> scan, Search search) {
    Set<String> labels = new HashSet<>();
    return scan.stream()
        .filter(match -> match.distance() <= search.within())
        .filter(match -> match.metadata().entrySet().containsAll(search.where().entrySet()))
        .filter(m -> search.by() == Search.By.IMAGE || m.label() == null || labels.add(m.label()))
        .limit(search.top())
        .toList();
  }

  @Test
  void identicalPicturesHaveNoComponentsAndTieById() {
    Gallery writer = one.create("g", QUICK);
    enroll(
        writer,
        IntStream.range(10, 70)
            .mapToObj(n -> Enrollment.of(n < 68 ? "a" : "b", item(0).image()).withId("e" + n))
            .toList());
    Gallery reader = other.get("g");
    Image query = Pictures.view(3, 3);
    assertThat(ids(reader.search(query, 2))).containsExactly("e10", "e11");
    assertThat(reader.status().components()).isZero();
    assertThat(ids(reader.search(query, Search.top(2).byLabel().using(Search.Index.GRAPH))))
        .containsExactly("e10", "e68");
  }

  @Test
  void aLargeGalleryServesWritesWithoutLearningAndThroughItsGraph() {
    Gallery writer = filled(one, "g", 600);
    long generation = writer.learn().await();
    Gallery reader = other.get("g");
    writer.enroll(Enrollment.of("new", Pictures.view(2, 7000)).withId("new").withPose(30));
    writer.delete(List.of("e2"));
    assertThat(reader.status().pendingChanges()).isEqualTo(2);
    assertThat(reader.status().images()).isEqualTo(600);
    SearchResult found = reader.search(Pictures.view(2, 7000), 600);
    assertThat(found.generation()).isEqualTo(generation);
    assertThat(withoutChance(found.matches().getFirst()))
        .isEqualTo(new Match("new", "new", 0, 30.0, Map.of()));
    assertThat(ids(found)).doesNotContain("e2");

    List<Image> queries = items(1000, 1010).stream().map(Enrollment::image).toList();
    Search five = Search.top(5);
    for (Search search : List.of(five, five.where("third", "1"), five.byLabel(), five.within(0))) {
      List<Outcome<SearchResult>> exact = reader.search(queries, search);
      assertThat(reader.search(queries, search.recall(0.9))).isEqualTo(exact);
      // With a beam wider than any subject's views are many, the graph misses nothing.
      assertThat(reader.search(queries, search.using(Search.Index.GRAPH))).isEqualTo(exact);
    }
    assertThat(reader.check()).isEqualTo(new CheckReport(600, generation, List.of()));
  }

  @Test
  void writesDuringReindexesAreKept() {
    Gallery learner = filled(one, "g", 600);
    learner.learn().await();
    Gallery writer = other.get("g");
    CompletableFuture<Long> learning =
        CompletableFuture.supplyAsync(
            () -> {
              learner.reindex(QUICK.withFrame(12, 12)).await();
              return learner.reindex(QUICK).await();
            },
            Thread::startVirtualThread);
    Set<String> expected = new HashSet<>(ids(writer));
    for (int n = 0; n < 300 && !learning.isDone(); n++) {
      writer.enroll(item(600 + n));
      writer.delete(List.of("e" + n));
      expected.add("e" + (600 + n));
      expected.remove("e" + n);
      SearchResult found = learner.search(item(600 + n).image(), 1000);
      assertThat(found.matches().getFirst().distance()).isZero();
      assertThat(new HashSet<>(ids(found))).isEqualTo(expected);
    }
    assertThat(learning.join()).isEqualTo(3);
    assertThat(new HashSet<>(ids(learner))).isEqualTo(expected);
    assertThat(writer.check().problems()).isEmpty();
  }

  @Test
  void ofManyWhoAddOneEntryOneSucceeds() {
    one.create("g", QUICK);
    List<Change> changes =
        IntStream.range(0, 8)
            .boxed()
            .gather(
                Gatherers.mapConcurrent(
                    8,
                    n -> (n % 2 == 0 ? one : other).get("g").enroll(item(n).withId("x")).change()))
            .toList();
    assertThat(changes).containsOnlyOnce(Change.ADDED).doesNotContain(Change.UNCHANGED);
    assertThat(other.get("g").list(null, null, 5).entries())
        .containsExactly(one.get("g").get("x").get());
  }

  @Test
  void aRestoreReplacesAGalleryWhollyOrNotAtAll() {
    Gallery source = filled(one, "source", 30);
    source.delete(List.of("e3"));
    byte[] backup = backup(source);
    filled(other, "g", 2);
    InputStream cut = new ByteArrayInputStream(backup, 0, backup.length - 9);
    assertFails(Reason.DAMAGED_BACKUP, () -> one.restore("g", cut, true));
    assertFails(
        Reason.GALLERY_EXISTS, () -> one.restore("g", new ByteArrayInputStream(backup), false));
    assertThat(ids(other.get("g"))).hasSize(2);

    one.restore("g", new ByteArrayInputStream(backup), true);
    assertThat(other.get("g").status().pendingChanges()).isZero();
    assertThat(other.get("g").search(Pictures.view(3, 3), 30))
        .isEqualTo(source.search(Pictures.view(3, 3), 30));
  }

  @Test
  void importingAgainAddsNothingAndARenameStands() {
    Gallery writer = one.create("g", QUICK);
    Gallery reader = other.get("g");
    enroll(writer, five("ann"));
    writer.relabel("ann", "anne");
    List<Entry> renamed = entries(reader);

    assertThat(enroll(reader, five("anne"))).containsOnly(Change.UNCHANGED);
    assertThat(enroll(reader, five(null))).containsOnly(Change.UNCHANGED);
    for (Outcome<Enrolled> outcome : reader.enroll(five("ann"))) {
      assertThat(outcome.get().change()).isEqualTo(Change.UNCHANGED);
      assertThat(outcome.get().labelling()).isEqualTo(Labelling.KEPT);
      assertThat(outcome.get().notes()).singleElement().asString().contains("\"ann\"", "\"anne\"");
    }
    assertThat(entries(writer)).hasSize(5).isEqualTo(renamed);

    writer.relabel("anne", "ann");
    Enrolled back = reader.enroll(picture("ann", 0));
    assertThat(back.labelling()).isEqualTo(Labelling.PLAIN);
    assertThat(back.notes()).isEmpty();

    for (String label : Arrays.asList("bob", null)) {
      Entry moved = writer.relabelEntry(back.entry().id(), label);
      Enrolled again = reader.enroll(picture("ann", 0));
      assertThat(again.entry()).isEqualTo(moved);
      assertThat(again.labelling()).isEqualTo(Labelling.KEPT);
    }
    assertThat(ids(reader)).hasSize(5);
  }

  @Test
  void aRenameStandsHoweverThePictureGotItsLabel() {
    Gallery gallery = one.create("g", QUICK);
    enroll(gallery, five(null));
    enroll(gallery, five("ann"));
    gallery.enroll(picture("ann", 5).withId("chosen"));
    gallery.relabel("ann", "anne");
    gallery.relabel("anne", "annie");
    gallery.relabelEntry(ids(gallery).getFirst(), null);
    gallery.enroll(picture(null, 0).withPose(30));
    List<Entry> renamed = entries(gallery);
    List<Enrollment> again = new ArrayList<>(five("ann"));
    again.addAll(five("anne"));
    again.add(picture("ann", 5));
    again.add(Enrollment.of("ann", Image.of(Png.encode(Pictures.view(0, 0)))));
    one.restore("copy", new ByteArrayInputStream(backup(gallery)), false);

    for (String name : List.of("g", "copy")) {
      assertThat(other.get(name).enroll(again))
          .allMatch(outcome -> outcome.get().labelling() == Labelling.KEPT);
      assertThat(entries(other.get(name))).hasSize(6).isEqualTo(renamed);
      assertThat(other.get(name).enroll(picture("bob", 5)).change()).isEqualTo(Change.ADDED);
    }
  }

  @Test
  void whatIsNotGivenStaysUnlessThereIsAnId() {
    Gallery gallery = one.create("g", QUICK);
    Enrollment bare = picture("ann", 0);
    Entry first =
        gallery
            .enroll(bare.withPose(30).withMetadata(Map.of("a", "1", "b", "1", "source", "/x")))
            .entry();

    assertThat(
            enroll(gallery, List.of(bare, bare.withMetadata(Map.of("b", "1", "source", "/moved")))))
        .containsOnly(Change.UNCHANGED);
    assertThat(entries(other.get("g"))).containsExactly(first);

    assertThat(
            enroll(
                gallery, List.of(bare.withMetadata(Map.of("b", "2", "c", "2")), bare.withPose(0))))
        .containsOnly(Change.REPLACED);
    assertThat(entries(other.get("g")))
        .containsExactly(
            new Entry(
                first.id(), "ann", 0.0, Map.of("a", "1", "b", "2", "c", "2", "source", "/x")));

    gallery.enroll(picture(null, 0).withId(first.id()));
    assertThat(entries(other.get("g")))
        .containsExactly(new Entry(first.id(), null, null, Map.of()));
  }

  @Test
  void metadataThatOutgrowsItsLimitFailsAlone() {
    Gallery gallery = one.create("g", QUICK);
    String most = "x".repeat(Limits.METADATA_LENGTH - 1);
    Entry first = gallery.enroll(picture("ann", 0).withMetadata(Map.of("a", most))).entry();

    List<Outcome<Enrolled>> outcomes =
        gallery.enroll(List.of(picture("ann", 0).withMetadata(Map.of("b", "")), picture("ann", 1)));

    assertFails(Reason.LIMIT_EXCEEDED, outcomes.getFirst()::get);
    assertThat(entries(gallery)).containsExactlyInAnyOrder(first, outcomes.getLast().get().entry());
  }

  @Test
  void unlabelledPicturesTakeALabelAndAnotherLabelIsNoted() {
    Gallery writer = one.create("g", QUICK);
    Gallery reader = other.get("g");
    enroll(writer, five(null).stream().map(item -> item.withPose(5)).toList());
    List<String> ids = ids(writer);

    assertThat(reader.enroll(five("ann")))
        .allMatch(outcome -> outcome.get().labelling() == Labelling.TAKEN)
        .allMatch(outcome -> outcome.get().change() == Change.REPLACED);
    assertThat(entries(writer))
        .isEqualTo(ids.stream().map(id -> new Entry(id, "ann", 5.0, Map.of())).toList());
    assertThat(writer.search(Pictures.view(0, 0), 5).matches())
        .extracting(Match::label)
        .containsOnly("ann");

    Enrolled twice = writer.enroll(picture("bob", 0));
    assertThat(twice.change()).isEqualTo(Change.ADDED);
    assertThat(twice.notes()).containsExactly("the same picture is also enrolled as \"ann\"");
    assertThat(writer.enroll(picture("cy", 0).withId("c")).notes())
        .containsExactly("the same picture is also enrolled as \"ann\", \"bob\"");
    assertThat(
            enroll(
                reader,
                List.of(picture("bob", 0), picture("ann", 0), picture("cy", 0), picture(null, 0))))
        .containsOnly(Change.UNCHANGED);

    Gallery restored = one.restore("copy", new ByteArrayInputStream(backup(writer)), false);
    assertThat(entries(restored)).hasSize(7).isEqualTo(entries(writer));
  }

  @Test
  void eachPictureOfABatchSeesThoseBeforeIt() {
    Gallery gallery = one.create("g", QUICK);
    Enrollment asFile = Enrollment.of("ann", Image.of(Png.encode(Pictures.view(0, 0))));

    assertThat(
            enroll(
                gallery,
                List.of(
                    picture(null, 0),
                    asFile,
                    picture("ann", 0),
                    picture(null, 0),
                    picture("bob", 0),
                    picture("bob", 0))))
        .containsExactly(
            Change.ADDED,
            Change.REPLACED,
            Change.UNCHANGED,
            Change.UNCHANGED,
            Change.ADDED,
            Change.UNCHANGED);
    assertThat(entries(other.get("g")))
        .extracting(Entry::label)
        .containsExactlyInAnyOrder("ann", "bob");

    gallery.deleteLabel("ann");
    assertThat(gallery.enroll(asFile).change()).isEqualTo(Change.ADDED);
  }

  @Test
  void aFileWhoseMasterIsNowCroppedOtherwiseKeepsItsEntry() {
    Gallery gallery = one.create("g", QUICK);
    String renamed = gallery.enroll(picture("ann", 0)).entry().id();
    String unlabelled = gallery.enroll(picture(null, 1)).entry().id();
    Map<String, String> metadata = Map.of("a", "1");
    gallery.enroll(new Enrollment(Pictures.view(7, 0), renamed, "anne", 30.0, metadata));
    gallery.enroll(new Enrollment(Pictures.view(7, 1), unlabelled, null, 60.0, metadata));

    assertThat(enroll(gallery, List.of(picture("ann", 0), picture("bob", 1))))
        .containsOnly(Change.REPLACED);

    assertThat(entries(other.get("g")))
        .containsExactlyInAnyOrder(
            new Entry(renamed, "anne", 30.0, metadata),
            new Entry(unlabelled, "bob", 60.0, metadata));
    assertThat(gallery.master(renamed).samples()).isEqualTo(Pictures.view(0, 0).samples());
  }

  @Test
  void theRightOneOfManyCopiesIsFound() {
    Gallery gallery = one.create("g", QUICK);
    enroll(
        gallery,
        IntStream.range(100, 400)
            .mapToObj(n -> picture(n < 398 ? "s" + (100 + n / 2) : null, 0).withId("e" + n))
            .toList());

    List<Enrolled> results =
        other
            .get("g")
            .enroll(Stream.of("s290", "x", "y", "z").map(label -> picture(label, 0)).toList())
            .stream()
            .map(Outcome::get)
            .toList();

    assertThat(results)
        .extracting(result -> result.entry().id())
        .startsWith("e380", "e398", "e399");
    assertThat(results.getLast().change()).isEqualTo(Change.ADDED);
    assertThat(results.getLast().notes())
        .singleElement()
        .asString()
        .contains("\"s150\"")
        .hasSizeLessThan(100);
    assertThat(gallery.status().images()).isEqualTo(301);
  }

  @Test
  void ofManyWhoLabelOnePictureNoneIsLost() {
    one.create("g", QUICK).enroll(picture(null, 0));

    List<Labelling> labellings =
        IntStream.range(0, 6)
            .boxed()
            .gather(
                Gatherers.mapConcurrent(
                    6,
                    n ->
                        (n % 2 == 0 ? one : other)
                            .get("g")
                            .enroll(picture("s" + n, 0))
                            .labelling()))
            .toList();

    assertThat(labellings).containsOnlyOnce(Labelling.TAKEN).doesNotContain(Labelling.KEPT);
    assertThat(entries(one.get("g")))
        .hasSize(6)
        .extracting(Entry::label)
        .doesNotContainNull()
        .doesNotHaveDuplicates();
  }

  @Test
  void everyCallTakesALabelInAnySpellingAndRefusesABlankOne() {
    Gallery gallery = one.create("g", QUICK);
    String odd = "\uFEFF " + ZOE_DECOMPOSED + "\u00a0\u200B\t";
    Entry entry = gallery.enroll(picture(odd, 0)).entry();
    Image image = Pictures.view(0, 0);

    assertThat(entry.label()).isEqualTo(ZOE);
    assertThat(gallery.enroll(picture(ZOE, 0)).entry()).isEqualTo(entry);
    assertThat(gallery.list(odd, null, 5).entries()).containsExactly(entry);
    assertThat(gallery.verify(image, odd).distance()).isLessThan(1e-3);
    assertThat(gallery.relabel(odd, " x ")).isOne();
    assertThat(gallery.list("x", null, 5).entries()).hasSize(1);
    assertThat(gallery.relabelEntry(entry.id(), odd)).isEqualTo(entry);
    for (String blank : List.of("", " \u00a0\u200B")) {
      for (Executable call :
          List.<Executable>of(
              () -> gallery.enroll(blank, image),
              () -> gallery.verify(image, blank),
              () -> gallery.list(blank, null, 5),
              () -> gallery.relabel(blank, "x"),
              () -> gallery.relabel(ZOE, blank),
              () -> gallery.relabelEntry(entry.id(), blank),
              () -> gallery.deleteLabel(blank))) {
        assertFails(Reason.INVALID_ARGUMENT, call).contains("label");
      }
    }
    assertThat(gallery.deleteLabel(odd)).isOne();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void whatFormatOneStoredKeepsItsIdsAndGainsTheRules(boolean fromBackup) throws IOException {
    if (fromBackup) {
      one.restore(
          "old", new ByteArrayInputStream(Files.readAllBytes(FROZEN.resolve("backup"))), false);
    } else {
      installFrozen();
    }
    Gallery gallery = one.get("old");
    List<Entry> stored =
        List.of(
            frozen("c68be23307df30b56c6d04ba", ZOE, 0),
            frozen("1220426ff96906c798bfdd11", ZOE, 1),
            frozen("2db7545fa59cc5bd93f91da5", "ann", 2),
            frozen("777387b9b22ed31a73499cf7", ZOE, 3),
            frozen("d0847263eadb1f34bcb79a5d", null, 4),
            frozen("61f22ad8317b5e65bde27ee2", null, 5),
            new Entry("6d0afc202b6b8fbc05aa5926", "bob", null, Map.of()));

    assertThat(entries(gallery)).containsExactlyInAnyOrderElementsOf(stored);
    assertThat(gallery.list(ZOE, null, 9).entries()).hasSize(3);
    assertThat(other.get("old").status().labels()).isEqualTo(3);
    assertThat(gallery.check().problems()).isEmpty();
    assertThat(gallery.search(old(2), Search.top(9).byLabel()).matches()).hasSize(5);
    assertThat(gallery.verify(old(2), "ann").distance()).isLessThan(1e-3);
    for (int n = 0; n < 4; n++) {
      assertThat(gallery.enroll(SPELLINGS.get(n), old(n))).isEqualTo(stored.get(n));
    }
    assertThat(gallery.enroll("ann", old(2))).isEqualTo(stored.get(2));

    assertThat(gallery.relabel(ZOE, "zed")).isEqualTo(3);
    assertThat(gallery.enroll(ZOE, old(0)).label()).isEqualTo("zed");
    gallery.enroll("bob", old(4));
    gallery.enroll("bob", old(5));
    assertThat(gallery.deleteLabel("ann")).isOne();
    assertThat(entries(gallery))
        .extracting(Entry::label)
        .containsExactlyInAnyOrder("zed", "zed", "zed", "bob", "bob", "bob");
  }

  private static Image old(int n) {
    return Pictures.noise(n, 8, 8);
  }

  private static Entry frozen(String id, String label, int n) {
    return new Entry(id, label, 10.0 * n, Map.of("n", Integer.toString(n)));
  }

  private static Enrollment picture(String label, int view) {
    return Enrollment.of(label, Pictures.view(0, view));
  }

  private static List<Enrollment> five(String label) {
    return IntStream.range(0, 5).mapToObj(view -> picture(label, view)).toList();
  }

  private static List<Entry> entries(Gallery gallery) {
    return gallery.list(null, null, Limits.BATCH).entries();
  }
}
