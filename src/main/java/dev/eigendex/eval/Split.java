package dev.eigendex.eval;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The pictures to enroll, and those to search with. */
public record Split(List<Sample> enrolled, List<Sample> probes) {
  public Split {
    require(
        enrolled.stream().anyMatch(sample -> !sample.missed() && sample.label() != null),
        "there is no usable, labelled picture to enroll; put each label's pictures in a"
            + " sub-folder, or give a manifest with a label column");
    require(!probes.isEmpty(), "there is no picture left to search with");
  }

  /**
   * Enrolls a random choice of each label's pictures, and probes with the rest.
   *
   * @param perLabel how many to enroll, or null for half, rounded up
   */
  public static Split atRandom(List<Sample> samples, @Nullable Integer perLabel, long seed) {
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
    return new Split(enrolled, probes);
  }

  /** The labels that are meant to be enrolled. A probe of any other is a stranger. */
  Set<String> labels() {
    return enrolled.stream().map(Sample::label).filter(Objects::nonNull).collect(toSet());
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
