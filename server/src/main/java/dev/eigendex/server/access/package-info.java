/** Who may do what: API keys and their roles. */
@NullMarked
package dev.eigendex.server.access;

import org.jspecify.annotations.NullMarked;
