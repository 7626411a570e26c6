package dev.eigendex.opensearch;

import dev.eigendex.Settings;
import dev.eigendex.store.Blueprint;
import dev.eigendex.store.Generation;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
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
    ModelChunks.@Nullable Summary model,
    List<Long> caughtUp) {

  /** Kept among the settings, where any server of format 1 allows one more key. */
  private static final String NORMAL_LABELS = "labels.normal";

  static GenerationRecord first(String token, Blueprint blueprint, int shards) {
    Generation none = Generation.unlearned(0, blueprint.settings());
    return of(token, none, blueprint.masterSide(), null, Collections.nCopies(shards, -1L));
  }

  static GenerationRecord of(
      String token,
      Generation generation,
      int masterSide,
      ModelChunks.@Nullable Summary model,
      List<Long> caughtUp) {
    return new GenerationRecord(
            token,
            generation.number(),
            new Blueprint(generation.settings(), masterSide).toMap(),
            generation.learnedAt() == null ? null : generation.learnedAt().toEpochMilli(),
            generation.learnedThrough(),
            generation.learnedFrom(),
            model,
            caughtUp)
        .withNormalLabels();
  }

  Settings settings() {
    return Blueprint.fromMap(blueprint).settings();
  }

  Generation generation() {
    Instant at = learnedAt == null ? null : Instant.ofEpochMilli(learnedAt);
    return new Generation(number, settings(), at, learnedThrough, learnedFrom);
  }

  /** Whether the gallery needs no {@link LabelMigration}. */
  boolean hasNormalLabels() {
    return blueprint.containsKey(NORMAL_LABELS);
  }

  GenerationRecord withNormalLabels() {
    Map<String, String> marked = new HashMap<>(blueprint);
    marked.put(NORMAL_LABELS, "true");
    return new GenerationRecord(
        token, number, marked, learnedAt, learnedThrough, learnedFrom, model, caughtUp);
  }

  GenerationRecord caughtUpTo(List<Long> marks) {
    return new GenerationRecord(
        token, number, blueprint, learnedAt, learnedThrough, learnedFrom, model, marks);
  }
}
