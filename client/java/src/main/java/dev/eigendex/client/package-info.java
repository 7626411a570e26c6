/** The Java SDK. Start at {@link dev.eigendex.client.EigendexClient}. */
@NullMarked
package dev.eigendex.client;

import org.jspecify.annotations.NullMarked;
