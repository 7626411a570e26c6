package dev.eigendex;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An entry near a query.
 *
 * @param distance Euclidean, between projections; comparable only within one generation
 * @param pose in degrees, if the entry has one
 */
public record Match(
    String id,
    @Nullable String label,
    double distance,
    @Nullable Double pose,
    Map<String, String> metadata) {}
