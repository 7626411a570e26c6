package dev.eigendex.store;

import dev.eigendex.Reindex.Stage;

/** Hears how long work is going, and stops it by throwing. */
@FunctionalInterface
public interface Monitor {
  Monitor NONE = (_, _, _) -> {};

  void report(Stage stage, long done, long total);
}
