package dev.eigendex.opensearch.rest;

/** An index is not there. Only the caller can tell whether it was retired or lost. */
public final class IndexMissing extends RuntimeException {
  private static final long serialVersionUID = 1;
}
