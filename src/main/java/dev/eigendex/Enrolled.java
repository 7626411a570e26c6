package dev.eigendex;

import java.util.List;

/**
 * An entry that is durable and searchable, and what enrolling it changed.
 *
 * @param generation the one that was serving
 * @param notes choices made in reading the picture, such as which of several faces was taken
 */
public record Enrolled(Entry entry, Change change, long generation, List<String> notes) {
  /** What became of the gallery. */
  public enum Change {
    ADDED,
    REPLACED,
    UNCHANGED
  }
}
