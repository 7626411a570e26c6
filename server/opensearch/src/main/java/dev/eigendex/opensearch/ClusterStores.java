package dev.eigendex.opensearch;

import dev.eigendex.EigendexException;
import dev.eigendex.opensearch.rest.Client;
import dev.eigendex.opensearch.rest.Connection;
import dev.eigendex.store.Blueprint;
import dev.eigendex.store.StorageErrors;
import dev.eigendex.store.Store;
import dev.eigendex.store.Stores;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** The galleries of a cluster. Each is created, replaced or dropped by one change to its record. */
final class ClusterStores implements Stores {
  private static final Logger LOG = System.getLogger(ClusterStores.class.getName());

  private final Connection connection;
  private final Register register;
  private final Maintenance maintenance;

  ClusterStores(Cluster cluster) {
    connection = new Connection(cluster.endpoint());
    register = new Register(cluster, new Client(connection, cluster.timeouts().retryFor()));
    maintenance = new Maintenance(register);
    maintenance.start();
  }

  @Override
  public boolean shared() {
    return true;
  }

  @Override
  public void ping() {
    // Enough for a shard to start or to change its primary, or every server would be unready then.
    Duration retryFor = register.cluster().timeouts().retryFor().dividedBy(5);
    var _ = register.through(new Client(connection, retryFor)).read(".");
  }

  @Override
  public List<String> names() {
    return register.served();
  }

  @Override
  public boolean exists(String name) {
    return register.read(name).serving() != null;
  }

  @Override
  public Store open(String name) {
    NameRecord record = register.read(name);
    if (record.serving() == null) {
      throw StorageErrors.noGallery(name);
    }
    GalleryIndices indices = new GalleryIndices(register, name, record, record.serving());
    return indices.requiringEntries(
        () -> {
          new LabelMigration(indices).runIfDue();
          return new ClusterStore(indices);
        });
  }

  @Override
  public void delete(String name) {
    String doomed = register.read(name).serving();
    var _ =
        register.update(
            name, now -> Objects.equals(now.serving(), doomed) ? now.servedBy(null) : now);
    register.clear(name);
  }

  @Override
  public Staged stage(String name, Blueprint blueprint) {
    register.establish();
    Draft draft = new Draft(name);
    try {
      draft.create(blueprint);
      return draft;
    } catch (RuntimeException e) {
      draft.close();
      throw e;
    }
  }

  /** A gallery that lasts only as long as its lease, until it is published. */
  private final class Draft implements Staged {
    private final String name;
    private final Lease lease;

    Draft(String name) {
      this.name = name;
      lease = new Lease(register, name, () -> {});
    }

    void create(Blueprint blueprint) {
      Cluster cluster = register.cluster();
      GenerationRecord first = GenerationRecord.first(lease.token(), blueprint, cluster.shards());
      var _ = lease.take(now -> now.with(lease.token(), new GalleryRecord(first, null, null)));
      GalleryIndices indices = indices();
      indices.entries().create(cluster);
      indices.projections(first).create(cluster, 0);
    }

    private GalleryIndices indices() {
      return new GalleryIndices(register, name, register.read(name), lease.token());
    }

    @Override
    public Store open() {
      return new ClusterStore(indices().withLongRetries(() -> {}));
    }

    @Override
    public void publish(boolean replace) {
      lease.update(
          now -> {
            if (!now.galleries().containsKey(lease.token())) {
              return now; // An earlier try succeeded without a reply, and it has been dropped
              // since.
            }
            if (!replace && now.serving() != null && !lease.token().equals(now.serving())) {
              throw StorageErrors.galleryExists(name);
            }
            return now.servedBy(lease.token());
          });
    }

    @Override
    public void close() {
      lease.close();
      try {
        register.clear(name);
      } catch (EigendexException e) {
        LOG.log(Level.DEBUG, "Maintenance will delete what is left", e);
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (maintenance) {
      connection.close(); // First, so that maintenance waits for no reply.
    }
  }
}
