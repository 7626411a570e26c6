/** The store that keeps galleries in an OpenSearch cluster. docs/scaling.md has its protocol. */
@NullMarked
package dev.eigendex.opensearch;

import org.jspecify.annotations.NullMarked;
