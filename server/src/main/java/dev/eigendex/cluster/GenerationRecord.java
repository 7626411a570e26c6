package dev.eigendex.cluster;

import dev.eigendex.Settings;
import dev.eigendex.store.Blueprint;
import dev.eigendex.store.Generation;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the register knows of a generation.
 *
 * @param token names its index
 * @param learnedAt in milliseconds since 1970, or null before the first learning
 * @param model null likewise
 * @param caughtUp for each shard of the entries, a write up to which all are projected
 */
record GenerationRecord(
    String token,
    long number,
    Map<String, String> blueprint,
    @Nullable Long learnedAt,
    long learnedThrough,
    int learnedFrom,
    ModelChunks.@Nullable Receipt model,
    List<Long> caughtUp) {

  static GenerationRecord first(String token, Blueprint blueprint, int shards) {
    return new GenerationRecord(
        token, 0, blueprint.toMap(), null, 0, 0, null, Collections.nCopies(shards, -1L));
  }

  Settings settings() {
    return Blueprint.fromMap(blueprint).settings();
  }

  Generation generation() {
    Instant at = learnedAt == null ? null : Instant.ofEpochMilli(learnedAt);
    return new Generation(number, settings(), at, learnedThrough, learnedFrom);
  }

  GenerationRecord caughtUpTo(List<Long> marks) {
    return new GenerationRecord(
        token, number, blueprint, learnedAt, learnedThrough, learnedFrom, model, marks);
  }
}
