/** Measures how well settings recognise a set of pictures. */
@NullMarked
package dev.eigendex.eval;

import org.jspecify.annotations.NullMarked;
