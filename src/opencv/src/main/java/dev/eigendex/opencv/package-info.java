/** Face and eye detection with OpenCV's native code. */
@NullMarked
package dev.eigendex.opencv;

import org.jspecify.annotations.NullMarked;
