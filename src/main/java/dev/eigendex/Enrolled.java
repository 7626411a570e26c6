package dev.eigendex;

/** An entry that is durable and searchable, and what enrolling it changed. */
public record Enrolled(Entry entry, Change change) {
  /** What became of the gallery. */
  public enum Change {
    ADDED,
    REPLACED,
    UNCHANGED
  }
}
