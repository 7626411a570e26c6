/** The gRPC service over the library, whatever the transport. */
@NullMarked
package dev.eigendex.server.rpc;

import org.jspecify.annotations.NullMarked;
