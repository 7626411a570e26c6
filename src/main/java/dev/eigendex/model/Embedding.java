package dev.eigendex.model;

import dev.eigendex.Limits;
import dev.eigendex.Settings;
import dev.eigendex.eigenspace.Eigenspace;
import dev.eigendex.eigenspace.Keep;
import dev.eigendex.eigenspace.Projection;
import dev.eigendex.eigenspace.Shape;
import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.feature.Descriptor;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/**
 * The learned way from measured cues to a projection. Learning and projecting use up what they are
 * given: pixels are centred in place, since a copy of them may not fit in memory.
 *
 * @param whitenings one for each cue; none for pixels, or before anything is learned
 */
record Embedding(List<Whitening> whitenings, Eigenspace eigenspace) {
  private static final Keep OF_PIXELS = new Keep(0.95, Limits.COMPONENTS);

  /** Whitening flattens the spectrum, so a large gallery would otherwise keep nearly everything. */
  private static final Keep OF_CUES = new Keep(0.99, 256);

  /** Shorter coordinates say too little of a picture to be stretched to length 1. */
  private static final double LEAST_KEPT = 0.5;

  /**
   * The cues as one vector.
   *
   * @param length what the vector's length would be without normalising, where 1 is typical
   */
  private record Joined(float[] vector, float length) {}

  /** An embedding, which can project its own lessons without whitening them again. */
  record Learned(Embedding embedding, float[][] centred) {
    float[][] coordinates() {
      float[][] coordinates = embedding.eigenspace.basis().project(centred);
      if (!embedding.whitenings.isEmpty()) {
        Arrays.stream(coordinates).forEach(Embedding::stretched);
      }
      return coordinates;
    }
  }

  static Learned learn(Settings settings, List<Lesson> lessons, Runnable checkCancelled) {
    Descriptor descriptor = new Descriptor(settings);
    List<Whitening> whitenings =
        IntStream.range(0, lessons.isEmpty() ? 0 : descriptor.cues())
            .parallel()
            .mapToObj(cue -> Whitening.learn(lessons, cue, checkCancelled))
            .toList();
    float[][] vectors =
        Chunks.map(lessons, chunk -> join(whitenings, chunk.stream().map(Lesson::cues).toList()))
            .stream()
            .map(Joined::vector)
            .toArray(float[][]::new);
    Keep auto = descriptor.cues() == 0 ? OF_PIXELS : OF_CUES;
    Eigenspace eigenspace =
        Eigenspace.learn(
            vectors,
            descriptor.shape(),
            settings.method(),
            settings.components(),
            auto,
            checkCancelled);
    return new Learned(new Embedding(whitenings, eigenspace), vectors);
  }

  List<Projection> project(List<float[][]> pictures) {
    List<Joined> joined = join(whitenings, pictures);
    float[][] vectors = new float[joined.size()][];
    Arrays.setAll(vectors, i -> joined.get(i).vector);
    Projection[] projections = eigenspace.project(vectors);
    if (!whitenings.isEmpty()) {
      Arrays.setAll(projections, i -> normalised(projections[i], joined.get(i).length));
    }
    return Arrays.asList(projections);
  }

  /**
   * The residual takes in the length that normalising removed, which marks another kind of picture.
   */
  private static Projection normalised(Projection projection, float length) {
    double squared =
        projection.residual() * projection.residual() + Math.max(0, length * length - 1);
    return new Projection(stretched(projection.coordinates()), (float) Math.sqrt(squared));
  }

  /**
   * Entries that were not learned from have shorter coordinates, which would be near every query.
   */
  private static float[] stretched(float[] coordinates) {
    double kept = Math.max(LEAST_KEPT, Math.sqrt(Vectors.squared(coordinates)));
    return Vectors.scale(coordinates, (float) (1 / kept));
  }

  private static List<Joined> join(List<Whitening> whitenings, List<float[][]> pictures) {
    float[][][] whitened = new float[whitenings.size()][][];
    Arrays.setAll(
        whitened,
        cue ->
            whitenings
                .get(cue)
                .apply(pictures.stream().map(cues -> cues[cue]).toArray(float[][]::new)));
    List<Joined> joined = new ArrayList<>(pictures.size());
    for (int i = 0; i < pictures.size(); i++) {
      int picture = i;
      joined.add(
          whitenings.isEmpty()
              ? new Joined(pictures.get(i)[0], 1)
              : weigh(Arrays.stream(whitened).map(cue -> cue[picture]).toArray(float[][]::new)));
    }
    return joined;
  }

  /**
   * Trusts a cue the less, the further the picture is from the gallery in it. Harsh light throws
   * shape off, for one, and the picture is then recognised by its finer edges.
   */
  private static Joined weigh(float[][] cues) {
    double sum = 0;
    for (float[] cue : cues) {
      double length = Math.sqrt(Vectors.squared(cue));
      Vectors.scale(Vectors.normalise(cue), (float) (1 / Math.max(1, length)));
      sum += length;
    }
    return new Joined(Vectors.normalise(concatenate(cues)), (float) (sum / cues.length));
  }

  private static float[] concatenate(float[][] parts) {
    FloatBuffer whole =
        FloatBuffer.allocate(Arrays.stream(parts).mapToInt(part -> part.length).sum());
    Arrays.stream(parts).forEach(whole::put);
    return whole.array();
  }

  void write(DataOutput out) throws IOException {
    out.writeVInt(whitenings.size());
    for (Whitening whitening : whitenings) {
      whitening.write(out);
    }
    eigenspace.write(out);
  }

  static Embedding read(DataInput in, Shape shape, Settings.Method method) throws IOException {
    List<Whitening> whitenings = new ArrayList<>();
    for (int cues = in.readVInt(); cues > 0; cues--) {
      whitenings.add(Whitening.read(in));
    }
    return new Embedding(whitenings, Eigenspace.read(in, shape, method));
  }
}
