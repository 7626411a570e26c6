package dev.eigendex.model;

import dev.eigendex.Components;
import dev.eigendex.Limits;
import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.Verdict;
import dev.eigendex.eigenspace.Eigenspace;
import dev.eigendex.eigenspace.Keep;
import dev.eigendex.eigenspace.Projection;
import dev.eigendex.feature.GreyLevels;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/** All that a generation has learned: the way from a master to its projection and verdict. */
public final class Model {
  /** Floats of features held at once while learning. */
  private static final int SAMPLE_FLOATS = 64 << 20;

  private static final int CHUNK = 96;

  private final Settings settings;
  private final GreyLevels features;
  private final Eigenspace eigenspace;
  private final int examples;

  private Model(Settings settings, Eigenspace eigenspace, int examples) {
    this.settings = settings;
    features = new GreyLevels(settings.frame());
    this.eigenspace = eigenspace;
    this.examples = examples;
  }

  /** The most examples that are worth learning from. */
  public static int sampleSize(Settings settings) {
    return SAMPLE_FLOATS / Math.max(512, new GreyLevels(settings.frame()).shape().length());
  }

  public static Model learn(Settings settings, List<Example> examples, Runnable checkCancelled) {
    GreyLevels features = new GreyLevels(settings.frame());
    float[][] vectors =
        examples.parallelStream()
            .map(example -> features.of(example.master()))
            .toArray(float[][]::new);
    return new Model(
        settings,
        Eigenspace.learn(
            vectors,
            features.shape(),
            settings.method(),
            settings.components(),
            new Keep(0.95, Limits.COMPONENTS),
            checkCancelled),
        examples.size());
  }

  public Settings settings() {
    return settings;
  }

  public String featuresInUse() {
    return "pixels";
  }

  public Eigenspace eigenspace() {
    return eigenspace;
  }

  public int components() {
    return eigenspace.components();
  }

  public boolean clampedToRank() {
    int asked = Keep.of(settings.components(), Keep.ALL).most();
    return switch (settings.components()) {
      case Components.Auto _, Components.Variance _ -> false;
      case Components.Count _, Components.Grid _ -> components() < asked;
    };
  }

  /** The mean residual of pictures of the gallery's kind that were not learned from. */
  public double expectedResidual() {
    double fitted = settings.method() == Settings.Method.KLT ? components() / (examples + 1.0) : 0;
    return Math.sqrt(eigenspace.trainingError()) / (1 - fitted);
  }

  public Verdict verdict(Projection query, double distance) {
    return Verdict.UNDECIDED;
  }

  public Projection project(Pixels master) {
    return projectChunk(List.of(master))[0];
  }

  /** Gives each master the same bits as it gets alone. */
  public List<Projection> project(List<Pixels> masters) {
    if (masters.size() == 1) {
      return List.of(project(masters.getFirst()));
    }
    int chunk = Math.clamp(masters.size() / 24 * 6L, 6, CHUNK);
    return IntStream.range(0, Math.ceilDiv(masters.size(), chunk))
        .parallel()
        .mapToObj(i -> masters.subList(i * chunk, Math.min(masters.size(), (i + 1) * chunk)))
        .flatMap(part -> Arrays.stream(projectChunk(part)))
        .toList();
  }

  private Projection[] projectChunk(List<Pixels> masters) {
    float[][] vectors = new float[masters.size()][];
    Arrays.setAll(vectors, i -> features.of(masters.get(i)));
    return eigenspace.project(vectors);
  }

  public void write(DataOutput out) throws IOException {
    out.writeVInt(examples);
    eigenspace.write(out);
  }

  public static Model read(Settings settings, DataInput in) throws IOException {
    int examples = in.readVInt();
    return new Model(
        settings,
        Eigenspace.read(in, new GreyLevels(settings.frame()).shape(), settings.method()),
        examples);
  }
}
