/** The seam behind which entries and projections are kept and searched. */
@NullMarked
package dev.eigendex.store;

import org.jspecify.annotations.NullMarked;
