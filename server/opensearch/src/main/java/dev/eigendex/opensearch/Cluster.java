package dev.eigendex.opensearch;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Galleries;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.engine.NamedGalleries;
import dev.eigendex.opensearch.rest.Endpoint;
import java.time.Duration;

/**
 * A cluster that holds galleries. Servers with the same prefix serve the same ones.
 *
 * @param prefix starts the name of every index
 * @param shards of each gallery that this server creates or restores
 * @param replicas of each shard of each index that it creates, as far as there are nodes for them
 */
public record Cluster(
    Endpoint endpoint, String prefix, int shards, int replicas, Timeouts timeouts) {
  private static final int MOST_SHARDS = 1024;

  /**
   * The protocol's intervals. Each is measured on one machine's own clock.
   *
   * @param heartbeat between a lease's renewals, and between searches for expired leases
   * @param lease after which a lease that is not renewed expires, and between searches for
   *     unfinished writes
   * @param retryFor how long a caller's request is retried
   */
  public record Timeouts(Duration heartbeat, Duration lease, Duration retryFor) {
    public static final Timeouts DEFAULTS =
        new Timeouts(Duration.ofSeconds(3), Duration.ofSeconds(15), Duration.ofSeconds(10));
  }

  public Cluster {
    // With no dash, no prefix can start another's indices.
    require(
        prefix.matches("[a-z0-9][a-z0-9_]{0,63}"),
        "the index prefix must be 1 to 64 lower-case ASCII letters, digits and underscores,"
            + " starting with a letter or digit");
    require(shards >= 1 && shards <= MOST_SHARDS, "shards must be from 1 to " + MOST_SHARDS);
    require(replicas >= 0, "replicas must not be negative");
  }

  public Cluster(Endpoint endpoint, String prefix, int shards, int replicas) {
    this(endpoint, prefix, shards, replicas, Timeouts.DEFAULTS);
  }

  /** Fails if the cluster refuses this server. One that is unreachable is tried again on use. */
  public Galleries open(RelearnPolicy policy) {
    Galleries galleries = NamedGalleries.open(new ClusterStores(this), policy, null);
    try {
      galleries.ping();
    } catch (EigendexException e) {
      if (e.reason() != Reason.UNAVAILABLE) {
        galleries.close();
        throw e;
      }
    }
    return galleries;
  }

  private static void require(boolean valid, String rule) {
    if (!valid) {
      throw new EigendexException(Reason.INVALID_ARGUMENT, rule);
    }
  }
}
