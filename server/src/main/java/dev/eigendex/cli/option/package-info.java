/** Groups of options that several commands share. */
@NullMarked
package dev.eigendex.cli.option;

import org.jspecify.annotations.NullMarked;
