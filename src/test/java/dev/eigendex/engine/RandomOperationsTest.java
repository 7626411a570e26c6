package dev.eigendex.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.eigendex.Components;
import dev.eigendex.Enrollment;
import dev.eigendex.Entry;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Limits;
import dev.eigendex.Match;
import dev.eigendex.Pixels;
import dev.eigendex.Reindex;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.Search;
import dev.eigendex.SearchResult;
import dev.eigendex.Settings;
import dev.eigendex.Verdict;
import dev.eigendex.testing.Pictures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random operations against a map and a scan. {@code -Doperations=N -Dseed=S} runs others. */
class RandomOperationsTest {
  private static final String NAME = "model";
  private static final Settings SETTINGS =
      Settings.DEFAULTS.withFeatures(Settings.Features.PIXELS).withFrame(6, 6);

  private record Item(Entry entry, Pixels picture) {
    Item labelled(String label) {
      return new Item(new Entry(entry.id(), label, null, entry.metadata()), picture);
    }
  }

  @TempDir Path data;
  private final Random random = new Random(Long.getLong("seed", 1));
  private Map<String, Item> model = new TreeMap<>();
  private Map<String, Item> backedUp;
  private byte[] backup;
  private Galleries galleries;
  private Gallery gallery;
  private Reindex running;
  private final IdentityHashMap<Pixels, float[]> projections = new IdentityHashMap<>();
  private long projectedIn;
  private int calibratedSearches;

  @Test
  void theGalleryIsAlwaysItsMap() {
    galleries = Galleries.open(data, RelearnPolicy.MANUAL);
    gallery = galleries.create(NAME, SETTINGS);
    int smallest = Integer.MAX_VALUE;
    int largest = 0;
    try {
      for (int step = 0; step < Integer.getInteger("operations", 5000); step++) {
        operate();
        assertThat(gallery.status().images()).as("step %d", step).isEqualTo(model.size());
        smallest = Math.min(smallest, model.size());
        largest = Math.max(largest, model.size());
      }
      compareEverything();
    } finally {
      galleries.close();
    }
    assertThat(RelearnRules.SMALL)
        .as("both small and large galleries were tried")
        .isBetween(smallest, largest - 50);
    assertThat(calibratedSearches).isPositive();
  }

  private void operate() {
    int draw = random.nextInt(1000);
    if (draw < 400) {
      enroll(random.nextInt(20) == 0 ? 30 : 1);
    } else if (draw < 550) {
      String id = id();
      assertThat(gallery.delete(List.of(id))).hasSize(model.remove(id) == null ? 0 : 1);
    } else if (draw < 555) {
      String label = label();
      List<String> ids = labelled(label);
      assertThat(gallery.deleteLabel(label)).isEqualTo(ids.size());
      ids.forEach(model::remove);
    } else if (draw < 650) {
      relabel();
    } else if (draw < 850) {
      String id = id();
      assertThat(gallery.get(id).orElse(null))
          .isEqualTo(model.containsKey(id) ? model.get(id).entry : null);
    } else if (draw < 960) {
      compareSearch();
    } else if (draw < 980) {
      relearn();
    } else if (draw < 986) {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      gallery.backup(out);
      backup = out.toByteArray();
      backedUp = new TreeMap<>(model);
    } else if (draw < 990 && backup != null) {
      gallery = galleries.restore(NAME, new ByteArrayInputStream(backup), true);
      model = new TreeMap<>(backedUp);
      projections.clear();
      running = null;
      compareEverything();
    } else {
      galleries.close();
      galleries = Galleries.open(data, RelearnPolicy.MANUAL);
      gallery = galleries.get(NAME);
      running = null;
      compareEverything();
    }
  }

  private void enroll(int count) {
    List<Enrollment> batch = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Entry entry =
          new Entry(
              id(),
              random.nextInt(10) == 0 ? null : label(),
              null,
              Map.of("shelf", "" + random.nextInt(3)));
      Pixels picture = Pictures.noise(random.nextInt(3000), 6, 6);
      batch.add(new Enrollment(picture, entry.id(), entry.label(), null, entry.metadata()));
      model.put(entry.id(), new Item(entry, picture));
    }
    gallery
        .enroll(batch)
        .forEach(outcome -> assertThat(outcome.get().entry().id()).matches(model::containsKey));
  }

  private void relabel() {
    String to = label();
    String id = id();
    if (random.nextInt(10) == 0) {
      String from = label();
      List<String> ids = labelled(from);
      assertThat(gallery.relabel(from, to)).isEqualTo(ids.size());
      ids.forEach(each -> model.put(each, model.get(each).labelled(to)));
    } else if (model.containsKey(id)) {
      model.put(id, model.get(id).labelled(to));
      assertThat(gallery.relabelEntry(id, to)).isEqualTo(model.get(id).entry);
    }
  }

  /** Not awaited, so that the operations which follow run during it. */
  private void relearn() {
    if (running != null) {
      running.await();
    }
    running =
        switch (random.nextInt(3)) {
          case 0 -> gallery.learn();
          case 1 -> gallery.purge();
          default ->
              gallery.reindex(
                  SETTINGS
                      .withMethod(random.nextBoolean() ? Settings.Method.KLT : Settings.Method.VKLT)
                      .withComponents(new Components.Count(1 + random.nextInt(30))));
        };
  }

  private void compareSearch() {
    if (running != null) {
      running.await();
    }
    Pixels query = Pictures.noise(random.nextInt(3000), 6, 6);
    Search search = Search.top(1 + random.nextInt(12));
    search = random.nextBoolean() ? search : search.byLabel();
    search = random.nextBoolean() ? search : search.where("shelf", "1");

    SearchResult result = gallery.search(query, search);
    List<Match> found = result.matches();
    calibratedSearches += result.verdict() == Verdict.UNDECIDED ? 0 : 1;
    if (result.generation() != projectedIn) {
      projections.clear();
      projectedIn = result.generation();
    }

    if (gallery.status().components() > 0) {
      List<Match> expected = scan(query, search);
      assertThat(found).hasSameSizeAs(expected);
      for (int i = 0; i < found.size(); i++) {
        Match match = found.get(i);
        assertThat(match.distance()).isCloseTo(expected.get(i).distance(), within(1e-6));
        Item item = model.get(match.id());
        assertThat(new Entry(match.id(), match.label(), null, match.metadata()))
            .isEqualTo(item.entry);
        assertThat(match.distance())
            .isCloseTo(match(item, gallery.project(query).values()).distance(), within(1e-6));
      }
    }
  }

  private List<Match> scan(Pixels query, Search search) {
    float[] origin = gallery.project(query).values();
    Set<Object> seen = new HashSet<>();
    Stream<Item> items =
        model.values().stream()
            .filter(
                item -> item.entry.metadata().entrySet().containsAll(search.where().entrySet()));
    return items
        .map(item -> match(item, origin))
        .sorted(Comparator.comparingDouble(Match::distance))
        .filter(
            match ->
                search.by() == Search.By.IMAGE || match.label() == null || seen.add(match.label()))
        .limit(search.top())
        .toList();
  }

  private Match match(Item item, float[] origin) {
    float[] point =
        projections.computeIfAbsent(item.picture, picture -> gallery.project(picture).values());
    double squared = 0;
    for (int i = 0; i < point.length; i++) {
      squared += Math.pow(point[i] - origin[i], 2);
    }
    return new Match(
        item.entry.id(), item.entry.label(), Math.sqrt(squared), null, item.entry.metadata());
  }

  private void compareEverything() {
    assertThat(gallery.list(null, null, Limits.BATCH).entries())
        .isEqualTo(model.values().stream().map(Item::entry).toList());
    model.forEach(
        (id, item) -> assertThat(gallery.master(id).samples()).isEqualTo(item.picture.samples()));
    assertThat(gallery.check().problems()).isEmpty();
    compareSearch();
  }

  private List<String> labelled(String label) {
    return model.keySet().stream()
        .filter(id -> Objects.equals(model.get(id).entry.label(), label))
        .toList();
  }

  private String id() {
    return "id" + random.nextInt(900);
  }

  /** An eighth label comes and goes, and calibration with it. */
  private String label() {
    return "label" + random.nextInt(random.nextInt(200) == 0 ? 8 : 7);
  }
}
