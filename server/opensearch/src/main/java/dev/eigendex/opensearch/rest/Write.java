package dev.eigendex.opensearch.rest;

import dev.eigendex.EigendexException;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One item of a bulk request. Each has a condition, so a repeated one does no harm. */
public record Write(String action, Map<String, ?> target, @Nullable Object source) {
  /** What became of a write. */
  public sealed interface Result {}

  public record Done(Revision revision) implements Result {}

  /** Its condition failed, perhaps because an earlier try succeeded and its reply was lost. */
  public record Conflict() implements Result {}

  public record Failed(EigendexException error) implements Result {}

  /** Writes unless the document has changed since it was read, or found missing. */
  public static Write replacing(String id, @Nullable Revision read, Object source) {
    return read == null
        ? new Write("create", Map.of("_id", id), source)
        : new Write("index", ifStill(id, read), source);
  }

  public static Write deleting(String id, Revision read) {
    return new Write("delete", ifStill(id, read), null);
  }

  /** Writes unless the document has a higher version. */
  public static Write versioned(String id, long version, Object source) {
    return new Write(
        "index", Map.of("_id", id, "version", version, "version_type", "external_gte"), source);
  }

  private static Map<String, ?> ifStill(String id, Revision read) {
    return Map.of("_id", id, "if_seq_no", read.seqNo(), "if_primary_term", read.term());
  }

  void appendTo(ByteArrayOutputStream lines) {
    lines.writeBytes(Json.bytes(Map.of(action, target)));
    lines.write('\n');
    if (source != null) {
      lines.writeBytes(Json.bytes(source));
      lines.write('\n');
    }
  }
}
