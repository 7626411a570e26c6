package dev.eigendex.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** On made-up routes, by a made-up clock. */
class PilotTest {
  private static final List<Neighbour<String>> RIGHT = List.of(new Neighbour<>(1, "near", 1));

  private long now;
  private final Pilot pilot = new Pilot(0.9, () -> now);

  private double meshShare(int searches, long treeNanos, long meshNanos) {
    int throughMesh = 0;
    for (int i = 0; i < searches; i++) {
      boolean mesh = pilot.prefersMesh();
      throughMesh += mesh ? 1 : 0;
      (mesh ? pilot.mesh() : pilot.tree())
          .search(
              () -> RIGHT,
              _ -> {
                now += mesh ? meshNanos : treeNanos;
                return RIGHT;
              });
    }
    return (double) throughMesh / searches;
  }

  @Test
  void triesTheTreeThenTheMeshAndKeepsToTheQuicker() {
    assertThat(meshShare(2000, 100, 30)).isZero();
    meshShare(3000, 100, 30);
    assertThat(meshShare(5000, 100, 30)).isGreaterThan(0.98);
    meshShare(1000, 100, 300);
    assertThat(meshShare(5000, 100, 300)).isLessThan(0.02);
    meshShare(50_000, 100, 30);
    assertThat(meshShare(5000, 100, 30)).isGreaterThan(0.98);
  }
}
