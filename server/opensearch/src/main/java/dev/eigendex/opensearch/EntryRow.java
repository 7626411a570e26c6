package dev.eigendex.opensearch;

import dev.eigendex.opensearch.rest.Revision;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One revision of an entry's document.
 *
 * @param stamp a random number of the call that wrote it, by which that call recognises its write
 *     after a lost reply
 * @param changes how often the entry has changed since each generation began, by its token
 * @param content null in the tombstone that a delete leaves
 */
record EntryRow(
    String document,
    Revision revision,
    long stamp,
    Map<String, Long> changes,
    @Nullable EntryContent content) {}
