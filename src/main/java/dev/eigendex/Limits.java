package dev.eigendex;

import dev.eigendex.EigendexException.Reason;

/** The most that Eigendex accepts. Input past a limit is refused with the limit named. */
public final class Limits {
  public static final int IMAGE_BYTES = 64 << 20;
  public static final long IMAGE_PIXELS = 200_000_000;
  public static final int FRAME_SIDE = 256;

  /** The most dimensions that Lucene's vector format indexes. */
  public static final int COMPONENTS = 1024;

  public static final int EIGENIMAGES = 100;

  public static final int TOP = 10_000;

  /** Items in one call: enrollments, queries, ids to delete, or entries of a page. */
  public static final int BATCH = 10_000;

  /** Queries, or the subjects found in them, times top N, in one call. */
  public static final int MATCHES = 1_000_000;

  /** Characters of an id or a label. */
  public static final int NAME_LENGTH = 1024;

  public static final int METADATA_KEYS = 256;

  /** Characters of one entry's metadata, keys and values together. */
  public static final int METADATA_LENGTH = 65_536;

  /** Pairs of labels that a status names. */
  public static final int CONFLICTS = 100;

  public static final int GALLERIES = 1000;

  private Limits() {}

  /** Refuses a batch in whose pictures {@link Search#all} has found too many subjects. */
  public static void requireSubjects(long subjects, Search search) {
    require(subjects, BATCH, "subjects in a batch");
    require(subjects * search.top(), MATCHES, "matches in a batch");
  }

  /** Refuses {@code amount} of {@code what}, a plural such as "bytes in an image", past a limit. */
  public static void require(long amount, long limit, String what) {
    if (amount > limit) {
      throw new EigendexException(
          Reason.LIMIT_EXCEEDED, amount + " " + what + " is past the limit of " + limit);
    }
  }
}
