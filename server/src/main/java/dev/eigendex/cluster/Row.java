package dev.eigendex.cluster;

import dev.eigendex.cluster.opensearch.Revision;
import org.jspecify.annotations.Nullable;

/**
 * One revision of an entry's document.
 *
 * @param stamp lets the call that wrote it know it again
 * @param content null in the tombstone that a delete leaves
 */
record Row(String document, Revision revision, long stamp, @Nullable Content content) {}
