/** Serves galleries on a port, or inside the calling process. */
@NullMarked
package dev.eigendex.server;

import org.jspecify.annotations.NullMarked;
