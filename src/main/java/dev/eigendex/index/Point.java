package dev.eigendex.index;

/**
 * An item at a position. A forest shares the vector rather than copy it, so nobody may change it.
 *
 * @param key names the point, and is never used for another
 */
public record Point<T>(long key, T item, float[] vector) {}
