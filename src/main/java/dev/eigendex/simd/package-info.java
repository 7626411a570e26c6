/** Vector API kernels, each with a scalar form that gives the same answers. */
@NullMarked
package dev.eigendex.simd;

import org.jspecify.annotations.NullMarked;
