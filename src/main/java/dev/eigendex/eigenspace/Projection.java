package dev.eigendex.eigenspace;

/**
 * A picture's place in an eigenspace.
 *
 * @param residual the length of what the coordinates leave out
 */
public record Projection(float[] coordinates, float residual) {}
