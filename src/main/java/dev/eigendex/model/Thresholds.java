package dev.eigendex.model;

import dev.eigendex.Pixels;
import dev.eigendex.Settings.Method;
import dev.eigendex.Verdict;
import dev.eigendex.eigenspace.Eigenspace;
import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.feature.Thumbnail;
import java.io.IOException;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/**
 * What strangers were seen to look like, from which verdicts follow.
 *
 * @param strangers their distances to the nearest of {@code among} entries
 * @param thumbnails a second, coarse eigenspace. Noise has edges in every direction, which is near
 *     the mean of any gallery's cues, but it has no gallery's pattern of light and dark
 */
record Thresholds(
    Tail strangers,
    int among,
    float meanResidual,
    float mostResidual,
    Eigenspace thumbnails,
    float mostThumbnailResidual) {

  /** The rate is a bound to keep, and is estimated from few labels, so the aim is half of it. */
  private static final double CAUTION = 0.5;

  /** Each entry is one more chance of a false accept, so the threshold falls as a gallery grows. */
  Verdict verdict(
      Pixels master, double residual, double distance, int entries, double falseAccept) {
    double threshold = strangers.quantile(CAUTION * falseAccept * among / Math.max(1, entries));
    if (distance <= threshold / 2) {
      return Verdict.MATCH; // However odd the picture, the gallery holds one just like it.
    }
    if (residual > mostResidual || thumbnailResidual(master) > mostThumbnailResidual) {
      return Verdict.FOREIGN;
    }
    return distance <= threshold ? Verdict.MATCH : Verdict.UNKNOWN;
  }

  /** The least false-accept rate whose threshold reaches this distance. */
  double strangerChance(double distance, int entries) {
    double share = strangers.share(distance);
    return share == 1 ? 1 : Math.min(1, share * Math.max(1, entries) / (CAUTION * among));
  }

  private float thumbnailResidual(Pixels master) {
    return thumbnails.project(new float[][] {Thumbnail.of(master)})[0].residual();
  }

  void write(DataOutput out) throws IOException {
    Vectors.write(
        out,
        new float[] {strangers.median(), strangers.exponent(), strangers.cap()},
        new float[] {among, meanResidual, mostResidual, mostThumbnailResidual});
    thumbnails.write(out);
  }

  static Thresholds read(DataInput in) throws IOException {
    float[][] numbers = Vectors.read(in);
    float[] tail = numbers[0];
    float[] rest = numbers[1];
    return new Thresholds(
        new Tail(tail[0], tail[1], tail[2]),
        (int) rest[0],
        rest[1],
        rest[2],
        Eigenspace.read(in, Thumbnail.SHAPE, Method.KLT),
        rest[3]);
  }
}
