package dev.eigendex.opensearch;

import dev.eigendex.Reindex;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The state of one gallery name, in one document, so that every step is one compare-and-set. An
 * index is named here before it is created, and one that is no longer named never is again.
 *
 * @param key starts the names of its indices
 * @param serving the id of the gallery that has the name. Others are being created or restored,
 *     each under a lease whose token is its id
 * @param leases by token
 */
record NameRecord(
    int format,
    String key,
    @Nullable String serving,
    Map<String, GalleryRecord> galleries,
    Map<String, Heartbeat> leases) {
  static final int FORMAT = 1;

  /** A lease's renewal, which differs from the one before. */
  record Heartbeat(long count, Reindex.Progress progress) {}

  static NameRecord blank() {
    return new NameRecord(FORMAT, IndexKeys.random(), null, Map.of(), Map.of());
  }

  NameRecord with(String id, GalleryRecord gallery) {
    Map<String, GalleryRecord> changed = new HashMap<>(galleries);
    changed.put(id, gallery);
    return new NameRecord(format, key, serving, changed, leases);
  }

  NameRecord with(String token, Heartbeat heartbeat) {
    Map<String, Heartbeat> changed = new HashMap<>(leases);
    changed.put(token, heartbeat);
    return new NameRecord(format, key, serving, galleries, changed);
  }

  /** Gives the name to another gallery or to none, and forgets the one that had it. */
  NameRecord servedBy(@Nullable String id) {
    Map<String, GalleryRecord> kept = new HashMap<>(galleries);
    if (!Objects.equals(id, serving)) {
      kept.remove(serving);
    }
    return new NameRecord(format, key, id, kept, leases);
  }

  /** Ends a lease, and gives up whatever its holder had not finished. */
  NameRecord without(String token) {
    Map<String, GalleryRecord> kept = new HashMap<>(galleries);
    if (!token.equals(serving)) {
      kept.remove(token);
    }
    kept.replaceAll(
        (_, gallery) ->
            token.equals(gallery.learner())
                ? new GalleryRecord(gallery.current(), null, null)
                : gallery);
    Map<String, Heartbeat> held = new HashMap<>(leases);
    held.remove(token);
    return new NameRecord(format, key, serving, kept, held);
  }

  boolean holdsNothing() {
    return galleries.isEmpty() && leases.isEmpty();
  }
}
