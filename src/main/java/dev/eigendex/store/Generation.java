package dev.eigendex.store;

import dev.eigendex.Settings;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What identifies a generation.
 *
 * @param learnedAt null if it has no eigenspace: the gallery is new, or lost its derived data
 * @param learnedThrough the last write that learning saw
 * @param learnedFrom how many entries the gallery had then
 */
public record Generation(
    long number,
    Settings settings,
    @Nullable Instant learnedAt,
    long learnedThrough,
    int learnedFrom) {

  public static Generation unlearned(long number, Settings settings) {
    return new Generation(number, settings, null, 0, 0);
  }

  public boolean lost() {
    return number > 0 && learnedAt == null;
  }
}
