package dev.eigendex;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether a picture shows one label.
 *
 * @param distance to the nearest image of that label
 * @param notes choices made in reading the picture, such as which of several faces was taken
 * @param strangerChance as for a {@link Match} at that distance
 * @param box where the subject is, fit for {@link Image#at}; a gallery always gives one
 */
public record Verification(
    Verdict verdict,
    double distance,
    long generation,
    List<String> notes,
    @Nullable Double strangerChance,
    Region.@Nullable Box box) {
  /** A verification with no estimate of the chance, and no box. */
  public Verification(Verdict verdict, double distance, long generation, List<String> notes) {
    this(verdict, distance, generation, notes, null, null);
  }
}
