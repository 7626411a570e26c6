/** Nearest-neighbour search in memory: by a k-d tree, by a graph, or by a scan. */
@NullMarked
package dev.eigendex.index;

import org.jspecify.annotations.NullMarked;
