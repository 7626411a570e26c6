package dev.eigendex.model;

import dev.eigendex.eigenspace.Projection;

/**
 * A fused vector and its place in the eigenspace.
 *
 * @param inSpan the length of the part of it that lies in the eigenspace
 * @param outOfSpan the length of the rest
 */
record Embedded(Fusion.Fused fused, double inSpan, double outOfSpan, Projection projection) {}
