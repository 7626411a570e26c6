package dev.eigendex.model;

import dev.eigendex.Limits;
import dev.eigendex.Settings;
import dev.eigendex.eigenspace.Eigenspace;
import dev.eigendex.eigenspace.Keep;
import dev.eigendex.eigenspace.Projection;
import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.feature.Descriptor;
import dev.eigendex.model.Fusion.Fused;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/**
 * The learned way from measured features to a projection. Learning and projecting use up what they
 * are given: pixels are centred in place, since a copy of them may not fit in memory.
 *
 * <p>If the features are centred, only a vector's direction counts, and its coordinates are
 * stretched to length 1. Otherwise they are plain offsets from the mean.
 */
record Embedding(Fusion fusion, Eigenspace eigenspace) {
  private static final Keep OF_PIXELS = new Keep(0.95, Limits.COMPONENTS);

  /** Whitening flattens the spectrum, so a large gallery would otherwise keep nearly everything. */
  private static final Keep OF_FEATURES = new Keep(0.99, 256);

  /**
   * Nearly all the variance lies between a few labels, and each label's pictures would coincide.
   */
  private static final Keep OF_FEW_LABELS = Keep.count(OF_FEATURES.most());

  /** Shorter coordinates say too little of a picture to be stretched to length 1. */
  private static final double LEAST_KEPT = 0.5;

  /** An embedding, which can project its own sample without whitening it again. */
  record Learned(Embedding embedding, List<Observation> observations, float[][] centred) {
    float[][] coordinates() {
      Eigenspace space = embedding.eigenspace;
      float[][] coordinates = space.basis().project(centred);
      if (embedding.fusion.centred()) {
        float[] mean = space.basis().project(new float[][] {space.mean()})[0];
        for (float[] each : coordinates) {
          Vectors.addScaled(each, 1, mean);
          stretch(each);
        }
      }
      return coordinates;
    }
  }

  static Learned learn(
      Settings settings,
      Descriptor descriptor,
      TrainingSample sample,
      boolean centred,
      Runnable checkCancelled) {
    Fusion fusion = Fusion.learn(descriptor, sample.balanced(), centred, checkCancelled);
    List<Observation> all = sample.all();
    float[][] vectors = fusion.vectors(all);
    Eigenspace eigenspace =
        Eigenspace.learn(
            vectors,
            descriptor.shape(),
            settings.method(),
            settings.components(),
            descriptor.features().isEmpty() ? OF_PIXELS : centred ? OF_FEATURES : OF_FEW_LABELS,
            checkCancelled);
    return new Learned(new Embedding(fusion, eigenspace), all, vectors);
  }

  List<Embedded> embed(List<float[][]> pictures) {
    List<Fused> fused = fusion.apply(pictures);
    float[][] vectors = new float[fused.size()][];
    Arrays.setAll(vectors, i -> fused.get(i).vector());
    Embedded[] embedded = new Embedded[vectors.length];
    if (fusion.centred()) {
      // About the features' origin: the eigenspace's own mean follows the largest label.
      float[][] coordinates = eigenspace.basis().project(vectors);
      Arrays.setAll(embedded, i -> ofDirection(fused.get(i), coordinates[i]));
    } else {
      Projection[] projections = eigenspace.project(vectors);
      Arrays.setAll(embedded, i -> ofOffset(fused.get(i), projections[i]));
    }
    return Arrays.asList(embedded);
  }

  private static Embedded ofOffset(Fused fused, Projection projection) {
    return new Embedded(fused, 1, projection.residual(), projection);
  }

  /**
   * The residual takes in the length that normalising removed, which marks another kind of picture.
   */
  private static Embedded ofDirection(Fused fused, float[] coordinates) {
    double inside = Vectors.squared(coordinates);
    double outside = Math.max(0, Vectors.squared(fused.vector()) - inside);
    double residual = Math.sqrt(outside + Math.max(0, fused.length() * fused.length() - 1));
    return new Embedded(
        fused,
        Math.sqrt(inside),
        Math.sqrt(outside),
        new Projection(stretch(coordinates), (float) residual));
  }

  /**
   * Entries that were not learned from have shorter coordinates, which would be near every query.
   */
  private static float[] stretch(float[] coordinates) {
    double kept = Math.max(LEAST_KEPT, Math.sqrt(Vectors.squared(coordinates)));
    return Vectors.scale(coordinates, (float) (1 / kept));
  }

  /**
   * How unlike an entry a query is, from 0 to 2: their distance, with a share of what the query's
   * coordinates leave out. The entry is taken to lie in the eigenspace.
   */
  double score(Embedded query, double distance, double residualWeight) {
    double outside =
        residualWeight * query.fused().steadiness() * query.outOfSpan() * query.outOfSpan();
    double cosine = 1 - (distance * distance + outside) / 2;
    if (fusion.centred()) {
      double kept = Math.max(LEAST_KEPT, query.inSpan());
      double stretched = query.inSpan() / kept;
      double dot = kept * (stretched * stretched + 1 - distance * distance) / 2;
      cosine = dot / Math.sqrt(kept * kept + outside);
    }
    return chord(cosine / query.fused().bestCosine());
  }

  /** How unlike two pictures are in all their features, wherever they lie. */
  static double score(Embedded query, Embedded entry) {
    double distance = Vectors.distance(query.fused().vector(), entry.fused().vector());
    // Both may lack the same features, so only a lack of colour, which no entry has, is allowed
    // for.
    return query.fused().colourless()
        ? chord((1 - distance * distance / 2) / query.fused().bestCosine())
        : distance;
  }

  /** The distance between vectors of length 1. */
  static double chord(double cosine) {
    return Math.sqrt(Math.max(0, 2 - 2 * cosine));
  }

  void write(DataOutput out) throws IOException {
    fusion.write(out);
    eigenspace.write(out);
  }

  static Embedding read(DataInput in, Settings settings, Descriptor descriptor) throws IOException {
    return new Embedding(
        Fusion.read(in, descriptor), Eigenspace.read(in, descriptor.shape(), settings.method()));
  }
}
