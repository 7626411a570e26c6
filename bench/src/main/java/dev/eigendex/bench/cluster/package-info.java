/** The cluster store beside the embedded one. */
@NullMarked
package dev.eigendex.bench.cluster;

import org.jspecify.annotations.NullMarked;
