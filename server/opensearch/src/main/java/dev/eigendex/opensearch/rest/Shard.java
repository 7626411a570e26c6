package dev.eigendex.opensearch.rest;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/**
 * What the copies of one shard report.
 *
 * @param lastWrite the number of the last write that the primary has begun
 * @param settled the global checkpoint: every copy has all writes up to this number
 * @param retainedFrom old versions from this number on are kept through merges, for recovery
 * @param copies how many are serving
 */
public record Shard(long lastWrite, long settled, long retainedFrom, int copies) {
  static Shard of(JsonNode copies) {
    List<JsonNode> serving =
        copies
            .valueStream()
            .filter(copy -> copy.at("/routing/state").asText().matches("STARTED|RELOCATING"))
            .toList();
    JsonNode primary =
        serving.stream()
            .filter(copy -> copy.at("/routing/primary").asBoolean() && copy.has("seq_no"))
            .findAny()
            .orElseThrow(() -> RequestFailure.unanswered("a shard has no primary copy"));
    return new Shard(
        primary.at("/seq_no/max_seq_no").asLong(),
        primary.at("/seq_no/global_checkpoint").asLong(),
        serving.stream()
            .flatMap(copy -> copy.at("/retention_leases/leases").valueStream())
            .mapToLong(lease -> lease.path("retaining_seq_no").asLong())
            .min()
            .orElse(Long.MAX_VALUE),
        serving.size());
  }
}
