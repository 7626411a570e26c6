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
 * Shrinks one cue along the directions in which pictures of one subject differ. It comes before the
 * eigenspace, whose axes are then the principal ones, as the tree needs.
 */
final class Whitening {
  private static final int DIRECTIONS = 192;

  /** Variation under this share of the whole is too uncertain to shrink. */
  private static final double RIDGE = 0.0005;

  private static final int MOST_DEVIATIONS = 4000;

  private final float[] mean;
  private final float[] shrink;
  private final float scale;
  private final Panels onto;
  private final Panels back;

  private Whitening(float[] mean, float[][] directions, float[] shrink, float scale) {
    this.mean = mean;
    this.shrink = shrink;
    this.scale = scale;
    onto = Panels.ofColumns(directions, mean.length);
    back = Panels.ofRows(directions, mean.length);
  }

  /** Takes at least one lesson. */
  static Whitening learn(List<Lesson> lessons, int cue, Runnable checkCancelled) {
    float[][] vectors = lessons.stream().map(lesson -> lesson.cues()[cue]).toArray(float[][]::new);
    List<float[]> changes =
        lessons.stream()
            .flatMap(lesson -> lesson.changes().stream())
            .map(change -> change[cue].clone())
            .toList();
    // Varied pictures count towards the mean, or a lone picture would be it and have no direction.
    float[] mean = Vectors.mean(vectors, vectors[0].length);
    changes.forEach(
        change -> Vectors.addScaled(mean, 1f / (vectors.length + changes.size()), change));

    List<float[]> variation = new ArrayList<>(deviations(lessons, cue));
    changes.forEach(
        change -> variation.add(Vectors.scale(change, (float) Math.sqrt(0.5 / changes.size()))));
    Spectrum spectrum =
        Spectrum.ofScatter(
            variation.toArray(float[][]::new), Keep.count(DIRECTIONS), checkCancelled);
    double ridge = RIDGE * spectrum.trace();
    float[] shrink = new float[spectrum.values().length];
    for (int i = 0; i < shrink.length; i++) {
      shrink[i] = (float) (1 - Math.sqrt(ridge / (spectrum.values()[i] + ridge)));
    }

    double typical =
        Arrays.stream(
                new Whitening(mean, spectrum.vectors(), shrink, 1)
                    .apply(Arrays.copyOf(vectors, Math.min(vectors.length, 1000))))
            .mapToDouble(vector -> Math.sqrt(Vectors.squared(vector)))
            .average()
            .orElseThrow();
    return new Whitening(
        mean, spectrum.vectors(), shrink, typical > 1e-4 ? (float) (1 / typical) : 1);
  }

  /** Differences from each label's mean, scaled so that their scatter is the covariance. */
  private static List<float[]> deviations(List<Lesson> lessons, int cue) {
    List<List<Lesson>> labels =
        Lesson.byLabel(lessons).stream().filter(label -> label.size() > 1).toList();
    List<float[]> deviations = new ArrayList<>();
    int freedom = 0;
    for (int i = 0; i < labels.size() && deviations.size() < MOST_DEVIATIONS; i++) {
      float[][] vectors =
          labels.get(i).stream()
              .limit(Math.max(8, MOST_DEVIATIONS / labels.size()))
              .map(lesson -> lesson.cues()[cue].clone())
              .toArray(float[][]::new);
      float[] mean = Vectors.mean(vectors, vectors[0].length);
      for (float[] vector : vectors) {
        Vectors.addScaled(vector, -1, mean);
        deviations.add(vector);
      }
      freedom += vectors.length - 1;
    }
    for (float[] deviation : deviations) {
      Vectors.scale(deviation, (float) Math.sqrt(1.0 / freedom));
    }
    return deviations;
  }

  /** Returns centred, whitened copies, whose length is about 1 for pictures like those learned. */
  float[][] apply(float[][] vectors) {
    float[][] whitened = new float[vectors.length][];
    for (int i = 0; i < vectors.length; i++) {
      whitened[i] = vectors[i].clone();
      for (int j = 0; j < mean.length; j++) {
        // What no entry has cannot tell them apart: colour, say, in a gallery of grey pictures.
        whitened[i][j] = mean[j] == 0 ? 0 : whitened[i][j] - mean[j];
      }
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
    Vectors.write(out, mean, shrink, new float[] {scale});
    Vectors.write(out, onto.columns());
  }

  static Whitening read(DataInput in) throws IOException {
    float[][] head = Vectors.read(in);
    return new Whitening(head[0], Vectors.read(in), head[1], head[2][0]);
  }
}
