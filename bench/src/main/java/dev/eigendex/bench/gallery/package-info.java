/** Whole galleries: learning, ingesting and re-learning. */
@NullMarked
package dev.eigendex.bench.gallery;

import org.jspecify.annotations.NullMarked;
