package dev.eigendex;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A gallery at one moment.
 *
 * @param featuresInUse what the eigenspace was learned on, in words
 * @param generation counts up with each re-learn, from 0 before the first
 * @param components how many the eigenspace has, which may be fewer than the settings ask for
 * @param clampedToRank whether the gallery's rank allowed fewer components than were asked for
 * @param learnedAt null in generation 0
 * @param pendingChanges writes since the eigenspace was learned; they are searchable already
 * @param relearnReason why the next re-learn is or is not due
 * @param running the re-learn under way, if any
 * @param lastFailure the last re-learn that failed since the gallery was opened, if any
 * @param conflicts as the last re-learn found them, less those of labels that have gone since; the
 *     most disputed first, and at most {@link Limits#CONFLICTS}
 */
public record Status(
    Settings settings,
    String featuresInUse,
    int images,
    int labels,
    long generation,
    int components,
    boolean clampedToRank,
    @Nullable Instant learnedAt,
    long pendingChanges,
    boolean relearnDue,
    String relearnReason,
    Reindex.@Nullable Progress running,
    @Nullable Failure lastFailure,
    List<Conflict> conflicts) {

  /** A status with no conflicts. */
  public Status(
      Settings settings,
      String featuresInUse,
      int images,
      int labels,
      long generation,
      int components,
      boolean clampedToRank,
      @Nullable Instant learnedAt,
      long pendingChanges,
      boolean relearnDue,
      String relearnReason,
      Reindex.@Nullable Progress running,
      @Nullable Failure lastFailure) {
    this(
        settings,
        featuresInUse,
        images,
        labels,
        generation,
        components,
        clampedToRank,
        learnedAt,
        pendingChanges,
        relearnDue,
        relearnReason,
        running,
        lastFailure,
        List.of());
  }

  /**
   * Two labels that seem to share a subject.
   *
   * @param pictures how many of their pictures are disputed
   */
  public record Conflict(String label, String other, int pictures) {}

  /** A failed re-learn, which left the generation before it serving. */
  public record Failure(Instant at, String message) {}
}
