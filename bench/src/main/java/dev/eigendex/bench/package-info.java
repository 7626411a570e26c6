/** The benchmark harness. A new suite implements {@link Suite} and is listed in {@link Main}. */
@NullMarked
package dev.eigendex.bench;

import org.jspecify.annotations.NullMarked;
