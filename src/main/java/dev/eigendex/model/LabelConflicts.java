package dev.eigendex.model;

import dev.eigendex.Status;
import dev.eigendex.feature.Descriptor;
import dev.eigendex.simd.Panels;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;
import org.jspecify.annotations.Nullable;

/**
 * Pairs of labels that seem to share a subject: one subject has both, or a picture has the wrong
 * one. They are found by edited nearest neighbours, in features whitened without labels, since
 * whitening that knew the labels would pull such pictures apart.
 *
 * @param pictures how many are disputed between each pair
 */
record LabelConflicts(Map<List<String>, Integer> pictures) {
  /** Another label is too near within this share of the usual distance between labels. */
  private static final double TOO_NEAR = 0.65;

  /** The cosine above which two pictures are copies, or frames of one burst. */
  private static final double COPY = 0.995;

  /** Bounds the pairs when a placeholder picture has thousands of labels. */
  private static final int MOST_COPIES = 8;

  /** The observations, with the disputed ones marked. */
  record Audit(List<Observation> observations, LabelConflicts conflicts) {}

  /**
   * Distances from a picture to the nearest of its own label, of any other, and of a third. Its
   * copies do not count, since they would hide what else is near.
   *
   * @param rival the label at the second distance
   * @param copies the other labels that have a copy of it
   */
  private record Neighbours(
      double own, double other, @Nullable String rival, double third, Set<String> copies) {}

  static Audit audit(Descriptor descriptor, List<Observation> all, Runnable checkCancelled) {
    List<Observation> labelled = all.stream().filter(each -> each.label() != null).toList();
    Map<List<String>, Integer> pictures = new HashMap<>();
    if (Observation.byLabel(labelled).size() < 2) {
      return new Audit(all, new LabelConflicts(pictures));
    }
    List<Neighbours> found = neighbours(descriptor, labelled, checkCancelled);
    // The third label says how far strangers lie even if every subject has two labels.
    double[] thirds = found.stream().mapToDouble(Neighbours::third).sorted().toArray();
    double usual = thirds[thirds.length / 2];
    double limit = Double.isFinite(usual) ? TOO_NEAR * usual : 0;
    var marked = new IdentityHashMap<Observation, Observation>();
    for (int i = 0; i < labelled.size(); i++) {
      Neighbours near = found.get(i);
      Observation each = labelled.get(i);
      Set<String> rivals = new HashSet<>(near.copies);
      if (near.rival != null && near.other < Math.min(limit, near.own)) {
        rivals.add(near.rival);
      }
      for (String rival : rivals) {
        pictures.merge(pair(Objects.requireNonNull(each.label()), rival), 1, Integer::sum);
        marked.put(each, each.asDisputed());
      }
    }
    return new Audit(
        all.stream().map(each -> marked.getOrDefault(each, each)).toList(),
        new LabelConflicts(pictures));
  }

  private static List<Neighbours> neighbours(
      Descriptor descriptor, List<Observation> labelled, Runnable checkCancelled) {
    List<Observation> nameless = labelled.stream().map(Observation::unlabelled).toList();
    Fusion fusion = Fusion.learn(descriptor, nameless, true, checkCancelled);
    float[][] vectors = fusion.vectors(labelled);
    Panels columns = Panels.ofColumns(vectors, vectors[0].length);
    return Chunks.map(
        IntStream.range(0, vectors.length).boxed().toList(),
        chunk -> {
          checkCancelled.run();
          float[][] cosines =
              columns.leftMultiply(chunk.stream().map(i -> vectors[i]).toArray(float[][]::new));
          return IntStream.range(0, chunk.size())
              .mapToObj(i -> nearest(chunk.get(i), cosines[i], labelled))
              .toList();
        });
  }

  private static Neighbours nearest(int self, float[] cosines, List<Observation> labelled) {
    String label = labelled.get(self).label();
    float own = Float.NEGATIVE_INFINITY;
    float other = Float.NEGATIVE_INFINITY;
    float third = Float.NEGATIVE_INFINITY;
    String rival = null;
    Set<String> copies = new HashSet<>();
    for (int i = 0; i < cosines.length; i++) {
      String its = Objects.requireNonNull(labelled.get(i).label());
      if (i == self || cosines[i] > COPY) {
        if (!its.equals(label) && copies.size() < MOST_COPIES) {
          copies.add(its);
        }
      } else if (its.equals(label)) {
        own = Math.max(own, cosines[i]);
      } else if (cosines[i] > other) {
        third = its.equals(rival) ? third : other;
        other = cosines[i];
        rival = its;
      } else if (cosines[i] > third && !its.equals(rival)) {
        third = cosines[i];
      }
    }
    return new Neighbours(
        Embedding.chord(own), Embedding.chord(other), rival, Embedding.chord(third), copies);
  }

  private static List<String> pair(String one, String other) {
    return one.compareTo(other) < 0 ? List.of(one, other) : List.of(other, one);
  }

  boolean between(String one, String other) {
    return pictures.containsKey(pair(one, other));
  }

  /** In the order of their labels. */
  List<Status.Conflict> list() {
    return pictures.entrySet().stream()
        .map(
            each ->
                new Status.Conflict(each.getKey().get(0), each.getKey().get(1), each.getValue()))
        .sorted(Comparator.comparing(Status.Conflict::label).thenComparing(Status.Conflict::other))
        .toList();
  }

  void write(DataOutput out) throws IOException {
    out.writeVInt(pictures.size());
    for (Status.Conflict conflict : list()) {
      out.writeString(conflict.label());
      out.writeString(conflict.other());
      out.writeVInt(conflict.pictures());
    }
  }

  static LabelConflicts read(DataInput in) throws IOException {
    Map<List<String>, Integer> pictures = new HashMap<>();
    for (int left = in.readVInt(); left > 0; left--) {
      pictures.put(List.of(in.readString(), in.readString()), in.readVInt());
    }
    return new LabelConflicts(pictures);
  }
}
