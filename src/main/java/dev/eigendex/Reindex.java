package dev.eigendex;

import java.util.concurrent.CompletionStage;

/** A re-learn running in the background. Until it succeeds, the old generation serves. */
public interface Reindex {
  /** What a re-learn is doing, in the order it does so. */
  enum Stage {
    WAITING,
    READING,
    LEARNING,
    PROJECTING,
    SAVING,
    DONE
  }

  /**
   * How far a re-learn has come.
   *
   * @param done images of this stage, out of {@code total}, which is 0 if the stage counts none
   */
  record Progress(Stage stage, long done, long total) {}

  Progress progress();

  /** Asks the work to stop. It then fails as {@code CANCELLED}, unless it had already switched. */
  void cancel();

  /** Completes with the new generation's number once it serves. */
  CompletionStage<Long> completion();

  /** Waits for the new generation and returns its number, or throws what stopped it. */
  long await();
}
