/** Suites that go through a server. */
@NullMarked
package dev.eigendex.bench.server;

import org.jspecify.annotations.NullMarked;
