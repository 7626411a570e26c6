/** The commands that run a server or manage a gallery, one to a class. */
@NullMarked
package dev.eigendex.cli.command;

import org.jspecify.annotations.NullMarked;
