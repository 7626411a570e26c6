package dev.eigendex;

/**
 * A picture's place in one generation's eigenspace.
 *
 * @param values strongest component first
 * @param residual the length of what they leave out
 */
public record Coordinates(float[] values, double residual, long generation) {}
