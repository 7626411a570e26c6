/**
 * The eigendex command. It does everything through the SDK, whether the server is remote or its
 * own.
 */
@NullMarked
package dev.eigendex.cli;

import org.jspecify.annotations.NullMarked;
