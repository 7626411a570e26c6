package dev.eigendex.opensearch.rest;

import com.fasterxml.jackson.databind.JsonNode;

/** One write of a document: the term of the primary shard that took it, and its number there. */
public record Revision(long term, long seqNo) {
  private static final int SEQ_NO_BITS = 44;

  static Revision of(JsonNode reply) {
    return new Revision(reply.path("_primary_term").asLong(), reply.path("_seq_no").asLong());
  }

  /** Grows with each write of a document, even if a new primary reuses a lost write's number. */
  public long order() {
    return term << SEQ_NO_BITS | seqNo;
  }
}
