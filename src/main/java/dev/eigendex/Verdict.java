package dev.eigendex;

/** Whether a query shows anything that the gallery holds. */
public enum Verdict {
  /** The nearest match is near enough to be the same subject. */
  MATCH,
  /** The gallery's kind of picture, but of nobody in it. */
  UNKNOWN,
  /** Not the gallery's kind of picture. */
  FOREIGN,
  /** The gallery has no labels to calibrate a threshold on. */
  UNDECIDED
}
