package dev.eigendex.model;

import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.feature.Descriptor;
import dev.eigendex.feature.Feature;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/**
 * Whitens each feature, weighs it, and joins them all into one vector of length 1.
 *
 * @param whitenings one for each feature; none for pixels, or before anything is learned
 * @param centred whether the origin is the gallery's mean. That spreads many labels apart, but a
 *     few would fill every direction, and leave none for strangers
 */
record Fusion(
    List<Feature> features, List<Whitening> whitenings, float[] weights, boolean centred) {
  /** Coarse edges are trusted in full up to this length, or this multiple of the fine ones'. */
  private static final double STEADY_LENGTH = 1.4;

  private static final double STEADY_RATIO = 0.85;

  /**
   * One picture's features, joined.
   *
   * @param length of its whitened edges, where 1 is typical of the gallery
   * @param steadiness 1, or less if its light is unlike the gallery's
   * @param bestCosine with a usual picture, given the features that this one lacks or distrusts
   * @param colourless whether its colour was left out
   */
  record Fused(
      float[] vector, double length, double steadiness, double bestCosine, boolean colourless) {}

  static Fusion learn(
      Descriptor descriptor,
      List<Observation> observations,
      boolean centred,
      Runnable checkCancelled) {
    List<Feature> features = descriptor.features();
    List<Whitening> whitenings =
        IntStream.range(0, observations.isEmpty() ? 0 : features.size())
            .parallel()
            .mapToObj(
                i ->
                    Whitening.learn(
                        observations, i, ridge(features.get(i)), centred, checkCancelled))
            .toList();
    float[] weights = new float[whitenings.size()];
    for (int i = 0; i < weights.length; i++) {
      // Above 1 if the feature keeps subjects further apart, for their spread, than edges do.
      double ratio = whitenings.getFirst().spread() / whitenings.get(i).spread();
      weights[i] =
          (float)
              switch (features.get(i)) {
                case SHAPE, LIGHTING, HARMONICS -> 1;
                case TONE -> 0.4;
                case COLOUR -> colourWeight(ratio, descriptor.anyAngle(), centred);
              };
    }
    return new Fusion(features, whitenings, weights, centred && !whitenings.isEmpty());
  }

  /** Variation under this share of the whole is too uncertain to shrink. */
  private static double ridge(Feature feature) {
    return switch (feature) {
      case SHAPE -> 0.0008;
      case LIGHTING -> 0.0015;
      case COLOUR, TONE -> 0.001;
      case HARMONICS -> 0.003;
    };
  }

  /**
   * Colour tells toys apart far better than edges do, and faces or parts of one colour far worse.
   * Uncentred features do not show which it is.
   */
  private static double colourWeight(double ratio, boolean objects, boolean centred) {
    if (objects) {
      return centred ? Math.clamp(1.1 * ratio, 0.5, 1.25) : 1.1;
    }
    return centred ? Math.min(2.5, 0.55 * ratio * ratio * ratio * ratio) : 0.3;
  }

  /** The joined vectors of observations. Pixels are returned as they are, not copied. */
  float[][] vectors(List<Observation> observations) {
    return Chunks.map(observations.stream().map(Observation::features).toList(), this::apply)
        .stream()
        .map(Fused::vector)
        .toArray(float[][]::new);
  }

  List<Fused> apply(List<float[][]> pictures) {
    float[][][] whitened = new float[whitenings.size()][][];
    Arrays.setAll(whitened, i -> whitenings.get(i).apply(column(pictures, i)));
    List<Fused> fused = new ArrayList<>(pictures.size());
    for (int i = 0; i < pictures.size(); i++) {
      float[][] measured = pictures.get(i);
      fused.add(
          whitenings.isEmpty()
              ? new Fused(unlearned(measured), 1, 1, 1, false)
              : join(
                  column(Arrays.asList(whitened), i), measured[measured.length - 1].length == 0));
    }
    return fused;
  }

  private static float[][] column(List<float[][]> rows, int column) {
    float[][] vectors = new float[rows.size()][];
    Arrays.setAll(vectors, i -> rows.get(i)[column]);
    return vectors;
  }

  private float[] unlearned(float[][] measured) {
    return features.isEmpty() ? measured[0] : new float[length()];
  }

  private int length() {
    int length = 0;
    for (Feature feature : features) {
      length += feature.length();
    }
    return length;
  }

  private Fused join(float[][] whitened, boolean colourless) {
    double[] lengths = new double[whitened.length];
    Arrays.setAll(lengths, i -> Math.sqrt(Vectors.squared(whitened[i])));
    boolean both = features.contains(Feature.SHAPE) && features.contains(Feature.LIGHTING);
    double steadiness = both ? steadiness(lengths[0], lengths[1]) : 1;
    float[] own = weights.clone();
    own[0] *= (float) steadiness;
    own[own.length - 1] *= colourless ? 0 : 1;
    FloatBuffer whole = FloatBuffer.allocate(length());
    for (int i = 0; i < whitened.length; i++) {
      whole.put(Vectors.scale(Vectors.normalise(whitened[i]), own[i]));
    }
    return new Fused(
        Vectors.normalise(whole.array()),
        both ? (lengths[0] + lengths[1]) / 2 : lengths[0],
        steadiness,
        Vectors.dot(own, weights) / Math.sqrt(Vectors.squared(own) * Vectors.squared(weights)),
        colourless);
  }

  /**
   * Hard light throws the coarse edges off far more than the fine ones. They are then distrusted,
   * and the picture is recognised by the fine ones.
   */
  private static double steadiness(double coarse, double fine) {
    double excess = coarse / Math.max(STEADY_LENGTH, STEADY_RATIO * fine);
    return StrictMath.pow(Math.max(1, excess), -12);
  }

  /** How well a picture's fine edges follow the gallery's mean, or 0 if they are not measured. */
  double edgeCorrelation(float[][] measured) {
    int fine = features.indexOf(Feature.LIGHTING);
    return fine < 0 ? 0 : whitenings.get(fine).correlation(measured[fine]);
  }

  void write(DataOutput out) throws IOException {
    out.writeVInt(centred ? 1 : 0);
    Vectors.write(out, weights);
    for (Whitening whitening : whitenings) {
      whitening.write(out);
    }
  }

  static Fusion read(DataInput in, Descriptor descriptor) throws IOException {
    boolean centred = in.readVInt() == 1;
    float[] weights = Vectors.read(in)[0];
    List<Whitening> whitenings = new ArrayList<>();
    while (whitenings.size() < weights.length) {
      whitenings.add(Whitening.read(in));
    }
    return new Fusion(descriptor.features(), whitenings, weights, centred);
  }
}
