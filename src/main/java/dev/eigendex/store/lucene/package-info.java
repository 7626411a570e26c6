/** The store of one machine: two Lucene indexes, and a k-d tree in memory. */
@NullMarked
package dev.eigendex.store.lucene;

import org.jspecify.annotations.NullMarked;
