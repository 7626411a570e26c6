package dev.eigendex;

import java.util.List;

/**
 * Entries in the order of their ids.
 *
 * @param more whether entries follow the last of these
 */
public record Page(List<Entry> entries, boolean more) {}
