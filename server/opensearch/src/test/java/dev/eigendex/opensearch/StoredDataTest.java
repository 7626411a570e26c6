package dev.eigendex.opensearch;

import static dev.eigendex.opensearch.Cases.QUICK;
import static dev.eigendex.opensearch.Cases.backup;
import static dev.eigendex.opensearch.Cases.enroll;
import static dev.eigendex.opensearch.Cases.filled;
import static dev.eigendex.opensearch.Cases.ids;
import static dev.eigendex.opensearch.Cases.item;
import static dev.eigendex.opensearch.Cases.items;
import static dev.eigendex.opensearch.Cases.until;
import static dev.eigendex.testing.Failures.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.CheckReport;
import dev.eigendex.Components;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Enrollment;
import dev.eigendex.Entry;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Image;
import dev.eigendex.Limits;
import dev.eigendex.Outcome;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.Search;
import dev.eigendex.SearchResult;
import dev.eigendex.Settings;
import dev.eigendex.store.Blueprint;
import dev.eigendex.store.Edit;
import dev.eigendex.store.EntryView;
import dev.eigendex.store.Monitor;
import dev.eigendex.store.Put;
import dev.eigendex.store.Sampling;
import dev.eigendex.store.Store;
import dev.eigendex.store.Stores;
import dev.eigendex.store.lucene.GalleryFolders;
import dev.eigendex.testing.Pictures;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is in the cluster: the same as on one machine, after damage, and after a purge. */
@Tag("cluster")
class StoredDataTest {
  private final Nodes.Node node = Nodes.shared();
  private final Cluster cluster = Nodes.fresh(3);
  private final Galleries galleries = cluster.open(RelearnPolicy.MANUAL);

  @AfterEach
  void close() {
    galleries.close();
    node.forget(cluster);
  }

  private String index(String suffix) {
    until(() -> node.indices(cluster.prefix()).size() == 2);
    return node.indices(cluster.prefix()).stream()
        .filter(name -> name.endsWith(suffix))
        .findAny()
        .get();
  }

  @Test
  void aBackupMovesAGalleryInAndOutWithTheSameAnswers(@TempDir Path data) {
    try (Galleries local = Galleries.open(data, RelearnPolicy.MANUAL)) {
      Gallery original = local.create("g", Settings.DEFAULTS.withFrame(24, 24));
      enroll(
          original,
          items(0, 80).stream().map(item -> item.withPose(item.id().hashCode())).toList());
      Gallery moved = galleries.restore("g", new ByteArrayInputStream(backup(original)), false);
      Gallery back = local.restore("back", new ByteArrayInputStream(backup(moved)), false);
      List<Image> queries = List.of(item(7).image(), item(1001).image(), Pictures.view(99, 0));
      for (Search search : List.of(Search.top(10), Search.top(4).byLabel())) {
        assertThat(moved.search(queries, search))
            .isEqualTo(original.search(queries, search))
            .isEqualTo(back.search(queries, search));
      }
      assertThat(moved.verify(queries.get(1), "s1"))
          .isEqualTo(original.verify(queries.get(1), "s1"));
    }
  }

  @Test
  void theMostComponentsAndAModelOfManyChunksFit() {
    Gallery gallery = filled(galleries, "g", 30);
    Settings widest =
        QUICK
            .withFrame(32, 32)
            .withMethod(Settings.Method.VKLT)
            .withComponents(new Components.Grid(32, 32));
    for (Settings settings :
        List.of(widest, QUICK.withFrame(160, 160).withComponents(new Components.Count(25)))) {
      long generation = gallery.reindex(settings).await();
      try (Galleries other = cluster.open(RelearnPolicy.MANUAL)) {
        SearchResult found =
            other.get("g").searchById("e3", Search.top(3).using(Search.Index.GRAPH));
        assertThat(found).isEqualTo(gallery.searchById("e3", Search.top(3)));
        assertThat(found.generation()).isEqualTo(generation);
        assertThat(other.get("g").status().components()).isIn(Limits.COMPONENTS, 25);
      }
    }
  }

  @Test
  void bothStoresTakeTheSameSampleAndListPastOnePage(@TempDir Path data) throws IOException {
    List<Put> puts = new ArrayList<>();
    for (int n = 0; n < 3000; n++) {
      String label = n < 1000 ? "large" + n % 9 : n < 2500 ? "small" + n / 32 : null;
      puts.add(Put.exactly(new Entry("e" + n, label, null, Map.of()), Pictures.noise(n, 4, 4)));
    }
    List<List<?>> answers = new ArrayList<>();
    for (Stores stores : List.of(new GalleryFolders(data), new ClusterStores(cluster))) {
      try (stores;
          Stores.Staged staged = stores.stage("g", new Blueprint(QUICK, 128));
          Store store = staged.open()) {
        store.put(puts).forEach(Outcome::get);
        List<Object> answer = new ArrayList<>();
        for (int size : List.of(1, 40, 700, 5000)) {
          try (EntryView entries = store.entries()) {
            Sampling.sample(entries, size, Monitor.NONE)
                .forEach(one -> answer.add(one.label() + Arrays.toString(one.master().samples())));
          }
        }
        answer.add(store.list(null, "e1", 2700));
        answer.add(store.labels());
        answer.add(store.editLabel("large3", Edit.DELETE));
        Set<String> left = new HashSet<>();
        store.forEach((stored, _) -> assertThat(left.add(stored.entry().id())).isTrue());
        answer.add(left);
        answers.add(answer);
      }
    }
    assertThat(answers.getLast()).hasSize(3741 + 4).isEqualTo(answers.getFirst());
  }

  @Test
  void aSearchAtARecallComesToUseTheGraph() {
    Gallery gallery = filled(galleries, "g", 600);
    gallery.learn().await();
    List<Image> queries = items(1000, 1400).stream().map(Enrollment::image).toList();
    AtomicInteger scans = new AtomicInteger();
    try (Proxy proxy =
            new Proxy(
                null,
                call -> {
                  scans.addAndGet(call.body().contains("knn_score") ? 1 : 0);
                  return node.send(call);
                });
        Galleries watched =
            new Cluster(Nodes.at(proxy.url()), cluster.prefix(), 1, 1).open(RelearnPolicy.MANUAL)) {
      List<Outcome<SearchResult>> found =
          watched.get("g").search(queries, Search.top(1).recall(0.9));
      assertThat(scans.get()).isLessThan(380);
      assertThat(found).allMatch(outcome -> outcome.get().matches().size() == 1);
    }
  }

  @Test
  void lostProjectionsAreLearnedAgain() {
    Gallery gallery = filled(galleries, "g", 30);
    gallery.learn().await();
    node.call("DELETE", "/" + index("-projections"), "");
    gallery.enroll(item(30));
    assertThat(node.indices(cluster.prefix())).hasSize(1);
    assertThat(ids(gallery.search(item(30).image(), 1))).containsExactly("e30");
    assertThat(gallery.check()).isEqualTo(new CheckReport(31, 2, List.of()));

    node.call("DELETE", "/" + index("-entries"), "");
    assertFails(Reason.DAMAGED_DATA, () -> gallery.enroll(item(31)));
    galleries.drop("g");
  }

  @Test
  void checkNamesTheEntriesAtFault() {
    Gallery gallery = filled(galleries, "g", 30);
    gallery.learn().await();
    String entries = "/" + index("-entries");
    node.call("DELETE", "/" + index("-projections") + "/_doc/" + IndexKeys.document("e1"), "");
    node.call("DELETE", entries + "/_doc/" + IndexKeys.document("e2"), "");
    assertThat(gallery.check().problems())
        .containsExactly("entry e1 has no projection", "entry e2 is served but not stored");
    gallery.reindex(QUICK).await();
    assertThat(gallery.check().problems()).isEmpty();

    node.call(
        "POST",
        entries + "/_update/" + IndexKeys.document("e3"),
        "{\"doc\":{\"master\":\"AAAA\"}}");
    assertFails(Reason.DAMAGED_DATA, () -> gallery.master("e3")).contains("e3");
    assertThat(gallery.check().problems())
        .anyMatch(problem -> problem.contains("the picture of entry e3 fails its checksum"));
    assertThat(gallery.delete(List.of("e3"))).hasSize(1);
    assertThat(gallery.check().problems()).isEmpty();
  }

  @Test
  void aRecordOfANewerReleaseIsLeftAlone() {
    filled(galleries, "g", 1);
    String record =
        "/" + cluster.prefix() + "-galleries/_update/g?refresh=true&retry_on_conflict=9";
    node.call("POST", record, "{\"doc\":{\"record\":{\"format\":2,\"more\":1}}}");
    assertThat(galleries.names()).containsExactly("g");
    assertFails(Reason.NEWER_FORMAT, () -> galleries.get("g"));
    assertFails(Reason.NEWER_FORMAT, () -> galleries.drop("g"));
  }

  @Test
  void purgeLeavesNothingInAnyFile() {
    Gallery gallery = galleries.create("g", QUICK);
    String secret = IndexKeys.random();
    List<Enrollment> items = new ArrayList<>(items(0, 200));
    items.add(item(999).withId(secret));
    enroll(gallery, items);
    gallery.learn().await();
    gallery.delete(List.of(secret));
    assertThat(filesHolding(secret)).isNotEmpty();

    gallery.purge().await();
    assertThat(filesHolding(secret)).isEmpty();
    assertThat(
            node.call("GET", "/" + index("-entries") + "/_stats/docs", "").at("/_all/total/docs"))
        .hasToString("{\"count\":200,\"deleted\":0}");
  }

  private List<Path> filesHolding(String text) {
    try (Stream<Path> files = Files.walk(node.data())) {
      return files.filter(Files::isRegularFile).filter(file -> holds(file, text)).toList();
    } catch (IOException | UncheckedIOException _) {
      return filesHolding(text); // The node deleted a file meanwhile.
    }
  }

  private static boolean holds(Path file, String text) {
    try {
      return Files.readString(file, ISO_8859_1).contains(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
