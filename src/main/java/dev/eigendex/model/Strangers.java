package dev.eigendex.model;

import dev.eigendex.eigenspace.Vectors;
import java.io.IOException;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/**
 * How near strangers come to a gallery.
 *
 * @param scores theirs, with the nearest entry of a gallery that is worth {@code among} entries
 * @param colourlessScores the same when their colour is left out
 * @param residualWeight the share of a query's residual that its score takes in
 */
record Strangers(Tail scores, Tail colourlessScores, float among, float residualWeight) {
  /**
   * Each entry is one more chance for a stranger, so the same score says less as a gallery grows.
   */
  double chance(Query query, double score, int entries) {
    double share = (query.embedded.fused().colourless() ? colourlessScores : scores).share(score);
    return -Math.expm1(Math.log1p(-share) * Math.max(1, entries) / among);
  }

  void write(DataOutput out) throws IOException {
    scores.write(out);
    colourlessScores.write(out);
    Vectors.write(out, new float[] {among, residualWeight});
  }

  static Strangers read(DataInput in) throws IOException {
    Tail scores = Tail.read(in);
    Tail colourlessScores = Tail.read(in);
    float[] rest = Vectors.read(in)[0];
    return new Strangers(scores, colourlessScores, rest[0], rest[1]);
  }
}
