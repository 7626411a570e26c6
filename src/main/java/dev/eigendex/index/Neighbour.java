package dev.eigendex.index;

/** A point that a search found, with its Euclidean distance from the query. */
public record Neighbour<T>(long key, T item, double distance) {}
