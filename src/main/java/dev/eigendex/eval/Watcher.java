package dev.eigendex.eval;

import java.util.List;
import java.util.function.Consumer;

/** Is told how far an evaluation has come, on the thread that started it. Throws to stop it. */
public interface Watcher {
  Watcher NONE = (_, _, _) -> {};

  /** The total is 0 for a stage that counts nothing. */
  void reached(String stage, long done, long total);

  /** Works through a list in parts of some size, as one stage. */
  default <T> void inParts(String stage, List<T> items, int size, Consumer<List<T>> work) {
    for (int from = 0; from < items.size(); from += size) {
      reached(stage, from, items.size());
      work.accept(items.subList(from, Math.min(items.size(), from + size)));
    }
  }
}
