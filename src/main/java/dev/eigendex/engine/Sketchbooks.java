package dev.eigendex.engine;

import dev.eigendex.Settings;
import dev.eigendex.model.Sketchbook;
import dev.eigendex.store.Generation;
import dev.eigendex.store.Store;
import org.jspecify.annotations.Nullable;

/** Learns a generation's sketchbook at its first use, since most galleries are never drawn. */
final class Sketchbooks {
  private final Store store;
  private @Nullable Sketchbook latest;

  Sketchbooks(Store store) {
    this.store = store;
  }

  synchronized Sketchbook of(Generation generation) {
    if (latest == null || latest.generation() != generation.number()) {
      Settings settings = generation.settings();
      latest =
          Sketchbook.learn(
              settings, store.sample(Sketchbook.sampleSize(settings)), generation.number());
    }
    return latest;
  }
}
