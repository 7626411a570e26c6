/** Chooses the narrowest beam that was measured to deliver a recall. */
@NullMarked
package dev.eigendex.index.recall;

import org.jspecify.annotations.NullMarked;
