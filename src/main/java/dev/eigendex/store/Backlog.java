package dev.eigendex.store;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The changes that the eigenspace has not learned from.
 *
 * @param since when the first of them was made, or null if there are none
 * @param pictures how many pictures they brought
 * @param residualSum the sum of those pictures' residuals
 */
public record Backlog(@Nullable Instant since, long pictures, double residualSum) {
  public static final Backlog NONE = new Backlog(null, 0, 0);

  public Backlog plus(Backlog later) {
    return new Backlog(
        since != null ? since : later.since,
        pictures + later.pictures,
        residualSum + later.residualSum);
  }
}
