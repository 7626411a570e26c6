/** The calls to OpenSearch. Each gives a whole answer or throws, after retrying what may pass. */
@NullMarked
package dev.eigendex.cluster.opensearch;

import org.jspecify.annotations.NullMarked;
