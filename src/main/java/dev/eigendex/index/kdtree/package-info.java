/** Exact search: a k-d tree over scalar-quantized vectors, with an inverted index for filters. */
@NullMarked
package dev.eigendex.index.kdtree;

import org.jspecify.annotations.NullMarked;
