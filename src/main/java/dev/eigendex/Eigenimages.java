package dev.eigendex;

import java.util.List;

/**
 * The eigenspace of a gallery's grey frames, drawn.
 *
 * @param components the leading eigenimages, each stretched to the full range of grey
 */
public record Eigenimages(Pixels mean, List<Component> components, long generation) {
  /** An eigenimage, and the fraction of the gallery's variance that lies along it. */
  public record Component(Pixels picture, double variance) {}
}
