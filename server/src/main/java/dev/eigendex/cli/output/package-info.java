/** All that the command prints: lines, tables, JSON and progress bars. */
@NullMarked
package dev.eigendex.cli.output;

import org.jspecify.annotations.NullMarked;
