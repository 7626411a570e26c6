package dev.eigendex.server;

import static dev.eigendex.server.Fixtures.filled;
import static dev.eigendex.server.Fixtures.item;
import static dev.eigendex.server.Fixtures.open;
import static dev.eigendex.server.Fixtures.view;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.v1.Components;
import dev.eigendex.v1.Enrollment;
import dev.eigendex.v1.Image;
import dev.eigendex.v1.Match;
import dev.eigendex.v1.SearchOptions;
import dev.eigendex.v1.SearchOutcome;
import dev.eigendex.v1.SearchResult;
import dev.eigendex.v1.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Eight clients search and two write while a gallery re-learns twenty times. */
@Timeout(120)
class LiveRelearnTest {
  /** Too many to learn before each search, so that re-learning runs in the background. */
  private static final int ENTRIES = 600;

  private record Distance(long generation, String id) {}

  private final Map<Distance, Double> distances = new ConcurrentHashMap<>();
  private volatile boolean done;

  @Test
  void noCallFailsAndNoReplyMixesGenerations(@TempDir Path data) throws Exception {
    try (var server = EigendexServer.start(open(data), ServerOptions.loopback(0));
        var admin = EigendexClient.connect(server.address());
        var threads = Executors.newCachedThreadPool()) {
      RemoteGallery gallery = filled(admin, "g", ENTRIES);
      gallery.learn().await();
      List<Future<?>> clients = new ArrayList<>();
      for (int n = 0; n < 10; n++) {
        int number = n;
        clients.add(
            threads.submit(
                () -> {
                  try (var client = EigendexClient.connect(server.address())) {
                    for (int turn = 0; !done; turn++) {
                      if (number < 8) {
                        search(client.gallery("g"));
                      } else {
                        write(client.gallery("g"), 100_000 * number + turn);
                      }
                      // Leaves the re-learn some of a small machine.
                      LockSupport.parkNanos(10_000_000);
                    }
                  }
                }));
      }

      try {
        for (int relearn = 0; relearn < 20; relearn++) {
          // Each generation has other components, and so other distances.
          gallery
              .reindex(
                  Settings.newBuilder()
                      .setComponents(Components.newBuilder().setCount(4 + relearn))
                      .build())
              .await();
          search(gallery);
        }
      } finally {
        done = true;
      }
      for (Future<?> client : clients) {
        client.get();
      }

      assertThat(distances.keySet().stream().map(Distance::generation).distinct().count())
          .isGreaterThanOrEqualTo(20);
      assertThat(gallery.check().getProblemsList()).isEmpty();
    }
  }

  /** Every reply that names a generation must agree with every other on its distances. */
  private void search(RemoteGallery gallery) {
    Image query = view(3, -1);
    List<SearchResult> results =
        gallery.searchMany(List.of(query, query), SearchOptions.getDefaultInstance()).stream()
            .map(SearchOutcome::getResult)
            .toList();
    assertThat(results.getFirst().getGeneration()).isEqualTo(results.getLast().getGeneration());
    for (SearchResult result : results) {
      assertThat(result.getMatchesCount()).isEqualTo(10);
      agree(new Distance(result.getGeneration(), "residual"), result.getResidual());
      result
          .getMatchesList()
          .forEach(
              match ->
                  agree(new Distance(result.getGeneration(), match.getId()), match.getDistance()));
    }
  }

  private void agree(Distance key, double distance) {
    assertThat(distance)
        .isCloseTo(
            distances.computeIfAbsent(key, _ -> distance),
            org.assertj.core.api.Assertions.within(1e-4));
  }

  private static void write(RemoteGallery gallery, int n) {
    Enrollment item = item(n).toBuilder().putMetadata("n", "" + n).build();
    SearchOptions only = SearchOptions.newBuilder().putWhere("n", "" + n).build();
    gallery.enroll(item);
    assertThat(gallery.search(item.getImage(), only).getMatchesList())
        .extracting(Match::getId)
        .containsExactly(item.getId());
    if (n % 2 == 0) {
      assertThat(gallery.delete(List.of(item.getId()))).hasSize(1);
      assertThat(gallery.search(item.getImage(), only).getMatchesList()).isEmpty();
    }
  }
}
