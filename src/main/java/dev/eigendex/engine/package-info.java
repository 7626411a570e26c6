/** Joins the stages into galleries, and decides when they learn. */
@NullMarked
package dev.eigendex.engine;

import org.jspecify.annotations.NullMarked;
