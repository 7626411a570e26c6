package dev.eigendex.model;

import dev.eigendex.Components;
import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.Status;
import dev.eigendex.eigenspace.Eigenspace;
import dev.eigendex.eigenspace.Keep;
import dev.eigendex.eigenspace.Projection;
import dev.eigendex.feature.Descriptor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/** All that a generation has learned: the way from a master to its projection and its verdict. */
public final class Model {
  /** Raised when features or the bytes of a model change, so that stored ones are learned again. */
  public static final int VERSION = 2;

  /** Floats of features to learn from. Whitening holds a second copy. */
  private static final int SAMPLE_FLOATS = 24 << 20;

  private static final int MOST_EXAMPLES = 32_000;

  /** The share of a gallery that must be in colour for colour to count. */
  private static final double MOSTLY = 0.75;

  final Descriptor descriptor;
  final Calibration.Result learned;
  private final Settings settings;
  private final LabelConflicts conflicts;

  private Model(
      Settings settings,
      Descriptor descriptor,
      Calibration.Result learned,
      LabelConflicts conflicts) {
    this.settings = settings;
    this.descriptor = descriptor;
    this.learned = learned;
    this.conflicts = conflicts;
  }

  /** The most examples that are worth learning from. */
  public static int sampleSize(Settings settings) {
    return Math.clamp(
        SAMPLE_FLOATS / new Descriptor(settings, true).shape().length(), 1100, MOST_EXAMPLES);
  }

  /** The same examples in the same order give the same model. */
  public static Model learn(Settings settings, List<Example> examples, Runnable checkCancelled) {
    long coloured = examples.stream().filter(each -> each.master().channels() > 1).count();
    var descriptor = new Descriptor(settings, coloured > MOSTLY * examples.size());
    TrainingSample sample = TrainingSample.of(examples, descriptor, checkCancelled);
    return new Model(
        settings,
        descriptor,
        new Calibration(settings, descriptor, checkCancelled).learn(sample),
        sample.conflicts());
  }

  public Settings settings() {
    return settings;
  }

  public String featuresInUse() {
    return descriptor.toString();
  }

  public Eigenspace eigenspace() {
    return learned.embedding().eigenspace();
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

  /** The labels that seem to share a subject. */
  public List<Status.Conflict> conflicts() {
    return conflicts.list();
  }

  /** The mean residual of pictures of the gallery's kind that were not learned from. */
  public double expectedResidual() {
    // The KLT fits its own examples the better, the more components it has for each of them.
    double fitted =
        settings.method() == Settings.Method.KLT ? components() / (learned.learnedFrom() + 1.0) : 0;
    double estimate = Math.sqrt(eigenspace().trainingError()) / (1 - fitted);
    Novelty novelty = learned.novelty();
    return novelty == null ? estimate : Math.min(estimate, novelty.meanResidual());
  }

  /** Whether it learned from all of so many entries, and its components keep nearly all of them. */
  boolean spans(int entries) {
    return entries <= learned.learnedFrom()
        && eigenspace().trainingError() <= 0.02 * eigenspace().variance();
  }

  public Query query(Pixels master) {
    return queries(List.of(master)).getFirst();
  }

  public List<Query> queries(List<Pixels> masters) {
    return Chunks.map(masters, chunk -> queries(chunk, measure(chunk)));
  }

  private List<Query> queries(List<Pixels> masters, List<float[][]> features) {
    List<Embedded> embedded = learned.embedding().embed(features);
    List<Query> queries = new ArrayList<>(masters.size());
    for (int i = 0; i < masters.size(); i++) {
      queries.add(new Query(masters.get(i), features.get(i), embedded.get(i)));
    }
    return queries;
  }

  private List<float[][]> measure(List<Pixels> masters) {
    List<float[][]> features = new ArrayList<>(masters.size());
    masters.forEach(master -> features.add(descriptor.of(master)));
    return features;
  }

  /** The same query with colour left out, if it is grey and the gallery is not. */
  public Optional<Query> withoutColour(Query query) {
    if (!descriptor.inColour() || query.master.channels() > 1) {
      return Optional.empty();
    }
    float[][] features = Descriptor.withoutColour(query.features);
    return Optional.of(queries(List.of(query.master), List.<float[][]>of(features)).getFirst());
  }

  public Projection project(Pixels master) {
    return project(List.of(master)).getFirst();
  }

  /** Gives each master the same bits as it gets alone. */
  public List<Projection> project(List<Pixels> masters) {
    return Chunks.map(
        masters,
        chunk ->
            learned.embedding().embed(measure(chunk)).stream().map(Embedded::projection).toList());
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
    out.writeVInt(descriptor.inColour() ? 1 : 0);
    learned.embedding().write(out);
    out.writeVInt(learned.learnedFrom());
    Strangers strangers = learned.strangers();
    out.writeVInt(strangers == null ? 0 : 1);
    if (strangers != null) {
      strangers.write(out);
    }
    Novelty novelty = learned.novelty();
    out.writeVInt(novelty == null ? 0 : 1);
    if (novelty != null) {
      novelty.write(out);
    }
    conflicts.write(out);
  }

  public static Model read(Settings settings, DataInput in) throws IOException {
    var descriptor = new Descriptor(settings, in.readVInt() == 1);
    var learned =
        new Calibration.Result(
            Embedding.read(in, settings, descriptor),
            in.readVInt(),
            in.readVInt() == 0 ? null : Strangers.read(in),
            in.readVInt() == 0 ? null : Novelty.read(in));
    return new Model(settings, descriptor, learned, LabelConflicts.read(in));
  }
}
