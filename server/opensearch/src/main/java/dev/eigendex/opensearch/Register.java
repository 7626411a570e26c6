package dev.eigendex.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Outcome;
import dev.eigendex.opensearch.rest.Client;
import dev.eigendex.opensearch.rest.Document;
import dev.eigendex.opensearch.rest.Index;
import dev.eigendex.opensearch.rest.IndexMissing;
import dev.eigendex.opensearch.rest.Json;
import dev.eigendex.opensearch.rest.Retry;
import dev.eigendex.opensearch.rest.Revision;
import dev.eigendex.opensearch.rest.Write;
import dev.eigendex.store.StorageErrors;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The index of compare-and-set registers through which servers coordinate: one {@link NameRecord}
 * for each gallery name. The names of all other indices derive from these records.
 */
record Register(Cluster cluster, Client client) {
  private static final Duration RESPONSE_TIMEOUT = Duration.ofSeconds(3);
  private static final String NAME = "name";
  private static final String RECORD = "record";

  /** A record, and the revision on which a change to it is conditional. */
  private record Read(NameRecord record, @Nullable Revision revision) {}

  private record Source(String name, NameRecord record) {}

  Register through(Client other) {
    return new Register(cluster, other);
  }

  /** Retries for long enough to outlast a node's restart, unless the work is cancelled. */
  Register withLongRetries(Runnable checkCancelled) {
    Duration retryFor = cluster.timeouts().retryFor().multipliedBy(12);
    return through(new Client(client.connection(), retryFor, checkCancelled));
  }

  /** Every call and renewal starts here, and so finds out quickly that a node has frozen. */
  private Index index() {
    return new Client(
            client.connection().withTimeout(RESPONSE_TIMEOUT),
            client.retryFor(),
            client.checkCancelled())
        .index(indexName());
  }

  private String indexName() {
    return cluster.prefix() + "-galleries";
  }

  String entriesIndex(String key, String galleryId) {
    return start(key) + galleryId + "-entries";
  }

  String projectionsIndex(String key, String token) {
    return start(key) + token + "-projections";
  }

  private String start(String key) {
    return cluster.prefix() + "-" + key + "-";
  }

  /** Creates the register, unless it exists. */
  void establish() {
    Map<String, ?> mappings =
        Map.of("dynamic", false, "properties", Map.of(NAME, Map.of("type", "keyword")));
    // If it has lost its shard, the write that follows says so.
    var _ =
        client
            .index(indexName())
            .ensure(
                new Index.Layout(1, cluster.replicas(), Map.of(), mappings),
                cluster.timeouts().retryFor());
  }

  /** Sees every change that has been acknowledged. An unknown name has a blank record. */
  NameRecord read(String name) {
    return fetch(name).record();
  }

  private Read fetch(String name) {
    try {
      Document found = index().get(List.of(name), Map.of()).get(name);
      if (found != null) {
        return new Read(decode(found), found.revision());
      }
    } catch (IndexMissing _) {
      // Nobody has made a gallery yet.
    }
    return new Read(NameRecord.blank(), null);
  }

  private static NameRecord decode(Document document) {
    JsonNode record = document.source().path(RECORD);
    int format = record.path("format").asInt();
    if (format > NameRecord.FORMAT) {
      throw StorageErrors.newerFormat("the gallery " + document.id(), format, NameRecord.FORMAT);
    }
    return Json.as(record, NameRecord.class);
  }

  /** The names that galleries have. */
  List<String> served() {
    return documents().stream()
        .filter(document -> document.source().path(RECORD).hasNonNull("serving"))
        .map(Document::id)
        .toList();
  }

  /** Every record that this release can read, by name. */
  Map<String, NameRecord> all() {
    Map<String, NameRecord> all = new HashMap<>();
    for (Document document : documents()) {
      if (Outcome.of(() -> decode(document)) instanceof Outcome.Success<NameRecord>(var record)) {
        all.put(document.id(), record);
      }
    }
    return all;
  }

  private List<Document> documents() {
    List<Document> all = new ArrayList<>();
    try {
      index().scan(Map.of("size", 2000, "sort", NAME), Map.of(), all::addAll);
    } catch (IndexMissing _) {
      // Nobody has made a gallery yet.
    }
    return all;
  }

  /**
   * Changes a record by compare-and-set, and returns it. The change runs again after a conflict,
   * perhaps on its own result, and refuses by throwing.
   */
  NameRecord update(String name, UnaryOperator<NameRecord> change) {
    return commit(name, change).record();
  }

  private Read commit(String name, UnaryOperator<NameRecord> change) {
    return Retry.until(client.retryFor(), Optional::isPresent, () -> tryCommit(name, change))
        .orElseThrow(
            () ->
                new EigendexException(
                    Reason.UNAVAILABLE,
                    "too many servers are changing the gallery " + name + " at once"));
  }

  /** Is empty after a conflict. */
  private Optional<Read> tryCommit(String name, UnaryOperator<NameRecord> change) {
    Read before = fetch(name);
    NameRecord after = change.apply(before.record());
    if (before.revision() == null && after.holdsNothing()) {
      return Optional.of(before);
    }
    return switch (write(Write.replacing(name, before.revision(), new Source(name, after)))) {
      case Write.Done(Revision revision) -> Optional.of(new Read(after, revision));
      case Write.Conflict _ -> Optional.empty();
      case Write.Failed(EigendexException error) -> throw error;
    };
  }

  private Write.Result write(Write write) {
    try {
      return index().write(List.of(write), true).getFirst();
    } catch (IndexMissing e) {
      throw StorageErrors.damaged("the index " + indexName() + " or its alias is gone", e);
    }
  }

  List<String> indices() {
    return client.indices(cluster.prefix() + "-");
  }

  /** Those of these indices that belong to a record, which no longer names them. */
  List<String> unnamed(NameRecord record, List<String> indices) {
    Set<String> named = new HashSet<>();
    record.leases().keySet().forEach(token -> named.add(projectionsIndex(record.key(), token)));
    record
        .galleries()
        .forEach(
            (id, gallery) -> {
              named.add(entriesIndex(record.key(), id));
              named.add(projectionsIndex(record.key(), gallery.current().token()));
            });
    String start = start(record.key());
    return indices.stream()
        .filter(index -> index.startsWith(start) && !named.contains(index))
        .filter(index -> index.endsWith("-entries") || index.endsWith("-projections"))
        .toList();
  }

  /** Deletes the indices that a record no longer names, and then the record if it is empty. */
  void clear(String name) {
    // Listed first, so that none can be newer than the record.
    List<String> indices = indices();
    // Written back, since a mere read may show a change that a failover then undoes.
    Read confirmed = commit(name, UnaryOperator.identity());
    unnamed(confirmed.record(), indices).forEach(index -> client.index(index).delete());
    Revision revision = confirmed.revision();
    if (revision != null
        && confirmed.record().holdsNothing()
        && unnamed(confirmed.record(), indices()).isEmpty()) {
      var _ = write(Write.deleting(name, revision));
    }
  }
}
