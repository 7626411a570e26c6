/**
 * The calls to OpenSearch. Each gives a whole answer or throws, after retrying transient faults.
 */
@NullMarked
package dev.eigendex.opensearch.rest;

import org.jspecify.annotations.NullMarked;
