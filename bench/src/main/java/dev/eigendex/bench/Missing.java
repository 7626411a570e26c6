package dev.eigendex.bench;

/** A suite needs something that is not installed. The message says how to get it. */
public final class Missing extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Missing(String message) {
    super(message);
  }
}
