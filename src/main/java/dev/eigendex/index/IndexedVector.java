package dev.eigendex.index;

/**
 * An item at a position. An index shares the vector rather than copy it, so nobody may change it.
 *
 * @param key names the point, and is never used for another
 */
public record IndexedVector<T>(long key, T item, float[] vector) {}
