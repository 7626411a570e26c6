package dev.eigendex.store;

import dev.eigendex.Reindex.Stage;
import dev.eigendex.model.Example;
import dev.eigendex.model.Model;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/** Makes a gallery's next generation, on any store. If a step throws, the old one serves on. */
public final class Rebuild {
  private Rebuild() {}

  public static void run(
      RebuildSession session, int sampleSize, Function<List<Example>, Model> learn) {
    EntryView entries = session.entries();
    Model model = learn(session, Sampling.sample(entries, sampleSize, session), learn);
    long number = session.current().number() + 1;
    session.fill(
        new Generation(
            number, model.settings(), Instant.now(), entries.lastWrite(), entries.size()),
        model);
    session.catchUp();
    session.publish();
  }

  /** A method of its own, so that the sample is garbage before the entries are projected. */
  private static Model learn(
      Monitor monitor, List<Example> sample, Function<List<Example>, Model> learn) {
    monitor.report(Stage.LEARNING, 0, 0);
    return learn.apply(sample);
  }
}
