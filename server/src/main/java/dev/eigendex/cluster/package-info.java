/** The store that keeps galleries in an OpenSearch cluster. docs/scaling.md has its protocol. */
@NullMarked
package dev.eigendex.cluster;

import org.jspecify.annotations.NullMarked;
