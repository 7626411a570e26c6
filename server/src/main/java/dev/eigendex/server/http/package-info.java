/**
 * The layers between the network and the service: routes, access control, admission and metrics.
 */
@NullMarked
package dev.eigendex.server.http;

import org.jspecify.annotations.NullMarked;
