/** Synthetic scenes with known subjects. The benchmarks compile this package too. */
@NullMarked
package dev.eigendex.testing.scenes;

import org.jspecify.annotations.NullMarked;
