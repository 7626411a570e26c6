package dev.eigendex.model;

import dev.eigendex.Pixels;
import org.jspecify.annotations.Nullable;

/** A master to learn from. */
public record Example(Pixels master, @Nullable String label) {}
