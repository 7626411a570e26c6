/** The commands that measure recognition and draw what a gallery has learned. */
@NullMarked
package dev.eigendex.cli.report;

import org.jspecify.annotations.NullMarked;
