/** Approximate search: a Vamana graph over the k-d tree's quantized vectors. */
@NullMarked
package dev.eigendex.index.graph;

import org.jspecify.annotations.NullMarked;
