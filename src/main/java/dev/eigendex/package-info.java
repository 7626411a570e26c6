/** The public API. Start at {@link dev.eigendex.Gallery}; sub-packages are internal. */
@NullMarked
package dev.eigendex;

import org.jspecify.annotations.NullMarked;
