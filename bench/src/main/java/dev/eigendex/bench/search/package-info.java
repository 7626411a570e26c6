/** Suites that time nearest-neighbour search on projections, and their baselines. */
@NullMarked
package dev.eigendex.bench.search;

import org.jspecify.annotations.NullMarked;
