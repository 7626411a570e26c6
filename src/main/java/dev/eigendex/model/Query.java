package dev.eigendex.model;

import dev.eigendex.Pixels;
import dev.eigendex.eigenspace.Projection;

/** A picture as one generation sees it: its projection, and what else a verdict needs. */
public final class Query {
  final Pixels master;
  final float[][] features;
  final Embedded embedded;

  Query(Pixels master, float[][] features, Embedded embedded) {
    this.master = master;
    this.features = features;
    this.embedded = embedded;
  }

  public Projection projection() {
    return embedded.projection();
  }
}
