package dev.eigendex.model;

import dev.eigendex.Components;
import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.Status;
import dev.eigendex.Verdict;
import dev.eigendex.eigenspace.Eigenspace;
import dev.eigendex.eigenspace.Keep;
import dev.eigendex.eigenspace.Projection;
import dev.eigendex.feature.Descriptor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;
import org.jspecify.annotations.Nullable;

/** All that a generation has learned: the way from a master to its projection and its verdict. */
public final class Model {
  /** Raised when features or the bytes of a model change, so that stored ones are learned again. */
  public static final int VERSION = 1;

  /** Floats of features to learn from. Whitening holds a second copy. */
  private static final int SAMPLE_FLOATS = 24 << 20;

  private static final int MOST_EXAMPLES = 32_000;

  private final Settings settings;
  private final Descriptor descriptor;
  private final int examples;
  private final Embedding embedding;
  private final @Nullable Thresholds thresholds;

  private Model(
      Settings settings, int examples, Embedding embedding, @Nullable Thresholds thresholds) {
    this.settings = settings;
    descriptor = new Descriptor(settings);
    this.examples = examples;
    this.embedding = embedding;
    this.thresholds = thresholds;
  }

  /** The most examples that are worth learning from. */
  public static int sampleSize(Settings settings) {
    return Math.clamp(
        SAMPLE_FLOATS / new Descriptor(settings).shape().length(), 1100, MOST_EXAMPLES);
  }

  /** The same examples in the same order give the same model. */
  public static Model learn(Settings settings, List<Example> examples, Runnable checkCancelled) {
    List<Lesson> lessons = Lesson.of(examples, new Descriptor(settings), checkCancelled);
    Calibration.Result learned = new Calibration(settings, checkCancelled).learn(lessons);
    return new Model(settings, examples.size(), learned.embedding(), learned.thresholds());
  }

  public Settings settings() {
    return settings;
  }

  public String featuresInUse() {
    return descriptor.toString();
  }

  public Eigenspace eigenspace() {
    return embedding.eigenspace();
  }

  public int components() {
    return eigenspace().components();
  }

  public boolean clampedToRank() {
    return switch (settings.components()) {
      case Components.Auto _, Components.Variance _ -> false;
      case Components.Count _, Components.Grid _ ->
          components() < Keep.of(settings.components(), Keep.ALL).most();
    };
  }

  /** The mean residual of pictures of the gallery's kind that were not learned from. */
  public double expectedResidual() {
    // The KLT fits its own examples the better, the more components it has for each of them.
    double fitted = settings.method() == Settings.Method.KLT ? components() / (examples + 1.0) : 0;
    double estimate = Math.sqrt(eigenspace().trainingError()) / (1 - fitted);
    return thresholds == null ? estimate : Math.min(estimate, thresholds.meanResidual());
  }

  /** Judges a query whose nearest match, in a gallery of so many entries, is at this distance. */
  public Verdict verdict(
      Pixels master, Projection query, double distance, int entries, double falseAccept) {
    return thresholds == null
        ? Verdict.UNDECIDED
        : thresholds.verdict(master, query.residual(), distance, entries, falseAccept);
  }

  /** The chance that a stranger comes as near to one of so many entries, if there are verdicts. */
  public @Nullable Double strangerChance(double distance, int entries) {
    return thresholds == null ? null : thresholds.strangerChance(distance, entries);
  }

  /** The labels that seem to share a subject. This calibration does not look for any. */
  public List<Status.Conflict> conflicts() {
    return List.of();
  }

  public Projection project(Pixels master) {
    return project(List.of(master)).getFirst();
  }

  /** Gives each master the same bits as it gets alone. */
  public List<Projection> project(List<Pixels> masters) {
    return Chunks.map(
        masters,
        chunk -> {
          List<float[][]> pictures = new ArrayList<>(chunk.size());
          chunk.forEach(master -> pictures.add(descriptor.of(master)));
          return embedding.project(pictures);
        });
  }

  /**
   * Projects masters to be stored. Without components there is nothing to work out: the gallery
   * learns before its next search, whatever the residuals are.
   */
  public List<Projection> projectEntries(List<Pixels> masters) {
    return components() == 0
        ? Collections.nCopies(masters.size(), new Projection(new float[0], 0))
        : project(masters);
  }

  public void write(DataOutput out) throws IOException {
    out.writeVInt(examples);
    embedding.write(out);
    out.writeVInt(thresholds == null ? 0 : 1);
    if (thresholds != null) {
      thresholds.write(out);
    }
  }

  public static Model read(Settings settings, DataInput in) throws IOException {
    return new Model(
        settings,
        in.readVInt(),
        Embedding.read(in, new Descriptor(settings).shape(), settings.method()),
        in.readVInt() == 0 ? null : Thresholds.read(in));
  }
}
