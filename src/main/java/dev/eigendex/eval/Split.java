package dev.eigendex.eval;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The pictures to enroll, and those to search with. */
public record Split(List<Sample> enrolled, List<Sample> probes) {
  /** The share of the labels that play strangers unless another is asked for. */
  public static final double USUAL_STRANGERS = 0.2;

  public Split {
    require(
        enrolled.stream().anyMatch(sample -> !sample.missed() && sample.label() != null),
        "there is no usable, labelled picture to enroll; put each label's pictures in a"
            + " sub-folder, or give a manifest with a label column");
    require(!probes.isEmpty(), "there is no picture left to search with");
  }

  /**
   * Holds some labels out as strangers, enrolls a random choice of each other label's pictures, and
   * probes with the rest.
   *
   * @param perLabel how many to enroll, or null for half, rounded up
   * @param strangers how many labels to hold out; or, under 1, their share, rounded down
   */
  public static Split atRandom(
      List<Sample> samples, @Nullable Integer perLabel, double strangers, long seed) {
    List<Sample> enrolled = new ArrayList<>();
    List<Sample> probes = new ArrayList<>();
    var random = new Random(seed);
    var groups =
        samples.stream()
            .collect(
                groupingBy(
                    sample -> Optional.ofNullable(sample.label()),
                    LinkedHashMap::new,
                    toCollection(ArrayList::new)));
    groups.forEach(
        (label, group) -> {
          Collections.shuffle(group, random);
          int wanted = Objects.requireNonNullElse(perLabel, Math.ceilDiv(group.size(), 2));
          // An unlabelled picture has no right answer to find.
          int count = label.isEmpty() ? group.size() : Math.min(wanted, group.size());
          enrolled.addAll(group.subList(0, count));
          probes.addAll(group.subList(count, group.size()));
        });
    return new Split(enrolled, probes).holdingOut(strangers, random);
  }

  private Split holdingOut(double strangers, Random random) {
    List<String> labels = new ArrayList<>(new TreeSet<>(labels()));
    // In decimal, or 0.58 of 50 labels would be 28.
    int count =
        BigDecimal.valueOf(strangers)
            .multiply(BigDecimal.valueOf(strangers < 1 ? labels.size() : 1))
            .min(BigDecimal.valueOf(Integer.MAX_VALUE))
            .intValue();
    require(
        count < labels.size(),
        "too many strangers: of the %d labels, one must stay enrolled".formatted(labels.size()));
    // One label with a probe stays, so that there is someone to name.
    labels.remove(probes.get(random.nextInt(probes.size())).label());
    Collections.shuffle(labels, random);
    Set<String> out = new HashSet<>(labels.subList(0, count));
    List<Sample> kept = new ArrayList<>();
    List<Sample> searched = new ArrayList<>(probes);
    enrolled.forEach(sample -> (out.contains(sample.label()) ? searched : kept).add(sample));
    return new Split(kept, searched);
  }

  /** The labels that are meant to be enrolled. A probe of any other is a stranger. */
  Set<String> labels() {
    return enrolled.stream().map(Sample::label).filter(Objects::nonNull).collect(toSet());
  }

  /** How many labels the strangers have. */
  int strangerLabels() {
    Set<String> known = labels();
    return (int)
        probes.stream()
            .map(Sample::label)
            .filter(label -> label != null && !known.contains(label))
            .distinct()
            .count();
  }

  /** How many probes are copies of an enrolled picture, which makes them too easy. */
  int repeats() {
    Set<ByteBuffer> seen = usable(enrolled).stream().map(Split::content).collect(toSet());
    return (int) usable(probes).stream().map(Split::content).filter(seen::contains).count();
  }

  static List<Sample> usable(List<Sample> samples) {
    return samples.stream().filter(sample -> !sample.missed()).toList();
  }

  private static ByteBuffer content(Sample sample) {
    return ByteBuffer.wrap(sample.pixels().samples());
  }

  private static void require(boolean valid, String problem) {
    if (!valid) {
      throw new EigendexException(Reason.INVALID_ARGUMENT, problem);
    }
  }
}
