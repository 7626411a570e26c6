package dev.eigendex.model;

import dev.eigendex.Components;
import dev.eigendex.Settings.Method;
import dev.eigendex.eigenspace.Eigenspace;
import dev.eigendex.eigenspace.Keep;
import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.feature.Thumbnail;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/**
 * Tells pictures of another kind from the gallery's, by residuals that are above nearly every
 * stranger's.
 *
 * @param thumbnails a second, coarse eigenspace. Noise has edges in every direction, which is near
 *     the mean of any gallery's features, but it has no gallery's pattern of light and dark
 */
record Novelty(
    float meanResidual, float mostResidual, Eigenspace thumbnails, float mostThumbnailResidual) {
  private static final int THUMBNAIL_COMPONENTS = 8;

  /** The share of pictures of the gallery's own kind that each residual may call foreign. */
  private static final double FALSE_FOREIGN = 0.005;

  /** A few held-out labels understate how much pictures of one kind differ. */
  private static final double MARGIN = 1.05;

  /** Fine edges that correlate this well with the gallery's are of its kind of subject. */
  private static final double LIKE_EDGES = 0.45;

  /** A thumbnail residual above this leaves over half of the shading unexplained. */
  private static final double RELIT = 0.74;

  /** Takes the residuals of strangers, in the features' eigenspace and in that of thumbnails. */
  static Novelty of(double[] residuals, Eigenspace thumbnails, double[] thumbnailResiduals) {
    return new Novelty(
        (float) Arrays.stream(residuals).average().orElseThrow(),
        ceiling(residuals),
        thumbnails,
        ceiling(thumbnailResiduals));
  }

  private static float ceiling(double[] residuals) {
    double[] sorted = Arrays.stream(residuals).sorted().toArray();
    return (float) (MARGIN * sorted[(int) ((1 - FALSE_FOREIGN) * sorted.length)]);
  }

  static Eigenspace learnThumbnails(List<Observation> observations, Runnable checkCancelled) {
    return Eigenspace.learn(
        observations.stream()
            .filter(each -> each.label() != null)
            .map(each -> each.thumbnail().clone())
            .toArray(float[][]::new),
        Thumbnail.SHAPE,
        Method.KLT,
        new Components.Count(THUMBNAIL_COMPONENTS),
        Keep.ALL,
        checkCancelled);
  }

  static float residual(Eigenspace thumbnails, float[] thumbnail) {
    return thumbnails.project(new float[][] {thumbnail.clone()})[0].residual();
  }

  boolean foreign(Query query, Fusion fusion, boolean anyAngle) {
    boolean odd = query.projection().residual() > mostResidual;
    if (anyAngle) {
      return odd; // A turned object's thumbnail is unlike the upright ones.
    }
    float shading = residual(thumbnails, Thumbnail.of(query.master));
    // Hard light changes most of the shading, and leaves the fine edges where they were.
    return (odd || shading > mostThumbnailResidual)
        && !(shading > RELIT && fusion.edgeCorrelation(query.features) >= LIKE_EDGES);
  }

  void write(DataOutput out) throws IOException {
    Vectors.write(out, new float[] {meanResidual, mostResidual, mostThumbnailResidual});
    thumbnails.write(out);
  }

  static Novelty read(DataInput in) throws IOException {
    float[] numbers = Vectors.read(in)[0];
    return new Novelty(
        numbers[0], numbers[1], Eigenspace.read(in, Thumbnail.SHAPE, Method.KLT), numbers[2]);
  }
}
