/** All that a generation learns, as one function from masters to projections. */
@NullMarked
package dev.eigendex.model;

import org.jspecify.annotations.NullMarked;
