/** Exact nearest neighbours in memory. */
@NullMarked
package dev.eigendex.index;

import org.jspecify.annotations.NullMarked;
