package dev.eigendex.cluster;

import dev.eigendex.RelearnPolicy;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

@Tag("cluster")
class ClusterContractTest extends StoreContract {
  private final Cluster cluster = Nodes.fresh(2);

  @BeforeEach
  void open() {
    one = cluster.open(RelearnPolicy.MANUAL);
    other = cluster.open(RelearnPolicy.MANUAL);
  }

  @AfterEach
  void forget() {
    Nodes.shared().forget(cluster);
  }
}
