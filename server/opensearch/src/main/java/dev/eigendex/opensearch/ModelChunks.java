package dev.eigendex.opensearch;

import com.google.common.hash.Hashing;
import dev.eigendex.Settings;
import dev.eigendex.model.Model;
import dev.eigendex.opensearch.rest.Index;
import dev.eigendex.opensearch.rest.Json;
import dev.eigendex.opensearch.rest.Write;
import dev.eigendex.store.Records;
import dev.eigendex.store.StorageErrors;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A model as documents of its generation's index, so that they are created and deleted together.
 */
final class ModelChunks {
  static final String FIELD = "model";
  private static final int CHUNK_BYTES = 1 << 20;

  /** What is needed to read a model back, and to verify it. */
  record Summary(int version, int bytes, int checksum) {}

  private ModelChunks() {}

  static Summary write(Index index, Model model) {
    byte[] bytes = Records.encode(model);
    for (int start = 0; start < bytes.length; start += CHUNK_BYTES) {
      byte[] chunk = Arrays.copyOfRange(bytes, start, Math.min(bytes.length, start + CHUNK_BYTES));
      Write write = Write.versioned(id(start), 1, Map.of(FIELD, chunk));
      if (index.write(List.of(write), true).getFirst() instanceof Write.Failed(var error)) {
        throw error;
      }
    }
    return new Summary(Model.VERSION, bytes.length, checksum(bytes));
  }

  /** Is empty if the model is damaged or of an older release, and must be learned again. */
  static Optional<Model> read(Index index, Summary summary, Settings settings) {
    if (summary.version() > Model.VERSION) {
      throw StorageErrors.newerFormat("the gallery's model", summary.version(), Model.VERSION);
    }
    if (summary.version() < Model.VERSION) {
      return Optional.empty();
    }
    ByteArrayOutputStream chunks = new ByteArrayOutputStream(summary.bytes());
    for (int start = 0; start < summary.bytes(); start += CHUNK_BYTES) {
      Map<String, ?> body =
          Map.of("query", Json.term("_id", id(start)), "docvalue_fields", List.of(FIELD));
      index
          .hits(body, Map.of())
          .forEach(hit -> chunks.writeBytes(Json.binary(hit.docValue(FIELD))));
    }
    byte[] bytes = chunks.toByteArray();
    return checksum(bytes) != summary.checksum()
        ? Optional.empty()
        : Optional.of(Records.decodeModel(settings, bytes));
  }

  /** No entry's document has a dot in its id. */
  private static String id(int start) {
    return "model." + start;
  }

  private static int checksum(byte[] bytes) {
    return Hashing.crc32c().hashBytes(bytes).asInt();
  }
}
