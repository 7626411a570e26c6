package dev.eigendex.store;

import dev.eigendex.model.Model;

/**
 * The exclusive right to replace a gallery's generation, held until it is closed. It makes one
 * generation at most, whose steps {@link Rebuild} takes in the order below. Progress that is
 * reported to it reaches the monitor that opened it, and other processes that share the store.
 */
public interface RebuildSession extends Monitor, AutoCloseable {
  /** The generation that serves. */
  Generation current();

  /** Fixes the entries to learn from. The session closes the view. */
  EntryView entries();

  /** Stores the model, and the projections of {@link #entries}, where no search sees them yet. */
  void fill(Generation next, Model model);

  /** Adds the writes that were made since {@link #entries}. */
  void catchUp();

  /** Switches to the new generation in one step, with every write acknowledged by then. */
  void publish();

  /** Erases the bytes that deleted and replaced entries left, after a switch. */
  void expunge();

  /** Discards a generation that was not published. */
  @Override
  void close();
}
