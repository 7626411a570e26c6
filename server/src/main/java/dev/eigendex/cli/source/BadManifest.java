package dev.eigendex.cli.source;

/** A header or row that cannot be read without guessing. */
final class BadManifest extends Exception {
  private static final long serialVersionUID = 1;

  BadManifest(String message) {
    super(message);
  }
}
