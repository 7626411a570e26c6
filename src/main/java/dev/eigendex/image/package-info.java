/** From the bytes of a picture to its master. */
@NullMarked
package dev.eigendex.image;

import org.jspecify.annotations.NullMarked;
