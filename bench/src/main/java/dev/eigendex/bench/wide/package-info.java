/** The whole product at once: every feature by every way in, and the largest galleries. */
@NullMarked
package dev.eigendex.bench.wide;

import org.jspecify.annotations.NullMarked;
