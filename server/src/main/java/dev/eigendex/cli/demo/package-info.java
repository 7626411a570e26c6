/** The objects that the demo photographs, and the renderer that does so. */
@NullMarked
package dev.eigendex.cli.demo;

import org.jspecify.annotations.NullMarked;
