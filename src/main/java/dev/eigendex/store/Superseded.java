package dev.eigendex.store;

/** A snapshot's generation was cleared away while it was in use. A new snapshot will answer. */
public final class Superseded extends RuntimeException {
  private static final long serialVersionUID = 1;
}
