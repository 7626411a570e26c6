package dev.eigendex.cluster;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Galleries;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.cluster.opensearch.Endpoint;
import dev.eigendex.engine.NamedGalleries;
import java.time.Duration;

/**
 * A cluster that holds galleries. Servers with the same prefix serve the same ones.
 *
 * @param prefix starts the name of every index
 * @param shards of each gallery that this server creates or restores
 * @param replicas of each shard of each index that it creates, as far as there are nodes for them
 */
public record Cluster(Endpoint endpoint, String prefix, int shards, int replicas, Pace pace) {
  private static final int MOST_SHARDS = 1024;

  /**
   * How long things take. Each is measured on one machine's own clock.
   *
   * @param round between a lease's renewals, and between the janitor's rounds
   * @param lease the silence after which a lease is taken away, and the pause between the janitor's
   *     searches for unfinished writes
   * @param patience for which a caller's request is retried
   */
  public record Pace(Duration round, Duration lease, Duration patience) {
    public static final Pace DEFAULTS =
        new Pace(Duration.ofSeconds(3), Duration.ofSeconds(15), Duration.ofSeconds(10));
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
    this(endpoint, prefix, shards, replicas, Pace.DEFAULTS);
  }

  /** Fails if the cluster refuses this server. One that is only away may come later. */
  public Galleries open(RelearnPolicy policy) {
    Galleries galleries = NamedGalleries.open(new ClusterStores(this), policy);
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
