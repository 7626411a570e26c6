package dev.eigendex.engine;

import dev.eigendex.Settings;
import dev.eigendex.model.Example;
import dev.eigendex.model.PixelEigenspace;
import dev.eigendex.store.EntryView;
import dev.eigendex.store.Generation;
import dev.eigendex.store.Monitor;
import dev.eigendex.store.Sampling;
import dev.eigendex.store.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Learns a generation's pixel eigenspace at its first use, since most galleries are never drawn.
 */
final class PixelEigenspaceCache {
  private final Store store;
  private @Nullable PixelEigenspace latest;

  PixelEigenspaceCache(Store store) {
    this.store = store;
  }

  synchronized PixelEigenspace of(Generation generation) {
    if (latest == null || latest.generation() != generation.number()) {
      Settings settings = generation.settings();
      try (EntryView entries = store.entries()) {
        List<Example> sample =
            Sampling.sample(entries, PixelEigenspace.sampleSize(settings), Monitor.NONE);
        latest = PixelEigenspace.learn(settings, sample, generation.number());
      }
    }
    return latest;
  }
}
