package dev.eigendex;

import java.util.List;

/**
 * An entry that is durable and searchable, and what enrolling it changed.
 *
 * @param generation the one that was serving
 * @param notes choices made in reading the picture, such as which of several faces was taken, and
 *     any other label that the picture has
 */
public record Enrolled(
    Entry entry, Change change, long generation, List<String> notes, Labelling labelling) {
  public Enrolled(Entry entry, Change change, long generation, List<String> notes) {
    this(entry, change, generation, notes, Labelling.PLAIN);
  }

  /** What became of the gallery. */
  public enum Change {
    ADDED,
    REPLACED,
    UNCHANGED
  }

  /** What became of the label that was given. */
  public enum Labelling {
    /** It is the entry's label, or none was given. */
    PLAIN,
    /** The picture was relabelled after it was enrolled with this label, and that stands. */
    KEPT,
    /** The picture was there without a label, and took this one. */
    TAKEN
  }
}
