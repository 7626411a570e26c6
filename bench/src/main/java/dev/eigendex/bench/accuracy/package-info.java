/** How often the product is right, on public sets of faces and objects. */
@NullMarked
package dev.eigendex.bench.accuracy;

import org.jspecify.annotations.NullMarked;
