/** What stands between the network and the service: routes, the gate, admission and metrics. */
@NullMarked
package dev.eigendex.server.http;

import org.jspecify.annotations.NullMarked;
