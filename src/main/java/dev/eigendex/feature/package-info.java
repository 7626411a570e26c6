/** From a master to the numbers that are learned from. */
@NullMarked
package dev.eigendex.feature;

import org.jspecify.annotations.NullMarked;
