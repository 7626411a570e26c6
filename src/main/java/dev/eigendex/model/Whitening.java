package dev.eigendex.model;

import dev.eigendex.eigenspace.Keep;
import dev.eigendex.eigenspace.Spectrum;
import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.simd.Panels;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/**
 * Within-class covariance normalisation: shrinks one feature along the directions in which pictures
 * of one subject differ. It comes before the eigenspace, whose axes are then the principal ones, as
 * the tree needs.
 */
final class Whitening {
  private static final int DIRECTIONS = 160;

  /** What augmented pictures count for, beside the differences between real ones. */
  private static final double AUGMENTED_WEIGHT = 0.25;

  private final float[] origin;
  private final float[] shrink;
  private final float scale;
  private final float spread;
  private final Panels onto;
  private final Panels back;

  private Whitening(
      float[] origin, float[][] directions, float[] shrink, float scale, float spread) {
    this.origin = origin;
    this.shrink = shrink;
    this.scale = scale;
    this.spread = spread;
    onto = Panels.ofColumns(directions, origin.length);
    back = Panels.ofRows(directions, origin.length);
  }

  /**
   * Takes at least one observation.
   *
   * @param ridge variation under this share of the whole is too uncertain to shrink
   */
  static Whitening learn(
      List<Observation> observations,
      int feature,
      double ridge,
      boolean centred,
      Runnable checkCancelled) {
    float[][] vectors = vectors(observations, feature);
    List<float[]> changes =
        observations.stream()
            .flatMap(each -> each.changes().stream())
            .map(change -> change[feature].clone())
            .toList();
    float[] origin = centred ? mean(vectors, changes) : new float[vectors[0].length];
    List<float[]> variation = deviations(observations, feature);
    changes.forEach(
        change ->
            variation.add(
                Vectors.scale(change, (float) Math.sqrt(AUGMENTED_WEIGHT / changes.size()))));
    Spectrum spectrum =
        Spectrum.ofScatter(
            variation.toArray(float[][]::new), Keep.count(DIRECTIONS), checkCancelled);
    double floor = ridge * spectrum.trace();
    float[] shrink = new float[spectrum.values().length];
    double left = spectrum.trace();
    for (int i = 0; i < shrink.length; i++) {
      double variance = spectrum.values()[i];
      shrink[i] = (float) (1 - Math.sqrt(floor / (variance + floor)));
      left -= variance * variance / (variance + floor);
    }
    double typical =
        Arrays.stream(
                new Whitening(origin, spectrum.vectors(), shrink, 1, 0)
                    .apply(Arrays.copyOf(vectors, Math.min(vectors.length, 1000))))
            .mapToDouble(vector -> Math.sqrt(Vectors.squared(vector)))
            .average()
            .orElseThrow();
    float scale = typical > 1e-4 ? (float) (1 / typical) : 1;
    return new Whitening(
        origin,
        spectrum.vectors(),
        shrink,
        scale,
        scale * (float) Math.sqrt(Math.max(1e-12, left)));
  }

  private static float[][] vectors(List<Observation> observations, int feature) {
    return observations.stream().map(each -> each.features()[feature]).toArray(float[][]::new);
  }

  /** Augmented pictures count towards it, or a lone picture would be it and have no direction. */
  private static float[] mean(float[][] vectors, List<float[]> changes) {
    float[] mean = Vectors.mean(vectors, vectors[0].length);
    changes.forEach(
        change -> Vectors.addScaled(mean, 1f / (vectors.length + changes.size()), change));
    return mean;
  }

  /** Differences from each label's mean, scaled so that their scatter is the covariance. */
  private static List<float[]> deviations(List<Observation> observations, int feature) {
    List<float[]> deviations = new ArrayList<>();
    int freedom = 0;
    for (List<Observation> label : Observation.byLabel(Observation.undisputed(observations))) {
      float[][] vectors = vectors(label, feature);
      float[] mean = Vectors.mean(vectors, vectors[0].length);
      for (int i = 0; i < vectors.length && vectors.length > 1; i++) {
        deviations.add(vectors[i].clone());
        Vectors.addScaled(deviations.getLast(), -1, mean);
      }
      freedom += vectors.length - 1;
    }
    for (float[] deviation : deviations) {
      Vectors.scale(deviation, (float) Math.sqrt(1.0 / freedom));
    }
    return deviations;
  }

  /** How far a subject's whitened pictures lie from their mean. */
  float spread() {
    return spread;
  }

  /** Pearson's correlation of a vector with the origin. */
  float correlation(float[] vector) {
    return (float) Vectors.dot(standardised(vector), standardised(origin));
  }

  private static float[] standardised(float[] vector) {
    double sum = 0;
    for (float value : vector) {
      sum += value;
    }
    float[] centred = new float[vector.length];
    for (int i = 0; i < centred.length; i++) {
      centred[i] = vector[i] - (float) (sum / vector.length);
    }
    return Vectors.normalise(centred);
  }

  /**
   * Returns whitened copies, whose length is about 1 for pictures like those learned. An empty
   * vector says nothing, and becomes 0.
   */
  float[][] apply(float[][] vectors) {
    float[][] whitened = new float[vectors.length][];
    for (int i = 0; i < vectors.length; i++) {
      whitened[i] = (vectors[i].length == 0 ? origin : vectors[i]).clone();
      Vectors.addScaled(whitened[i], -1, origin);
    }
    float[][] weights = onto.after(whitened);
    for (float[] row : weights) {
      for (int j = 0; j < row.length; j++) {
        row[j] *= shrink[j];
      }
    }
    float[][] excess = back.after(weights);
    for (int i = 0; i < vectors.length; i++) {
      Vectors.addScaled(whitened[i], -1, excess[i]);
      Vectors.scale(whitened[i], scale);
    }
    return whitened;
  }

  void write(DataOutput out) throws IOException {
    Vectors.write(out, origin, shrink, new float[] {scale, spread});
    Vectors.write(out, onto.columns());
  }

  static Whitening read(DataInput in) throws IOException {
    float[][] head = Vectors.read(in);
    return new Whitening(head[0], Vectors.read(in), head[1], head[2][0], head[2][1]);
  }
}
