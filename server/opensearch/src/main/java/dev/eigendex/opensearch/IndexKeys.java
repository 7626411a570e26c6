package dev.eigendex.opensearch;

import com.google.common.hash.Hashing;
import dev.eigendex.Entry;
import dev.eigendex.Limits;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The keys under which users' text is indexed, whatever its length and characters. */
final class IndexKeys {
  private static final int HASH_BYTES = 16;

  private IndexKeys() {}

  /** Names an index or a lease. It is never used again. */
  static String random() {
    return UUID.randomUUID().toString().replace("-", "");
  }

  /** An entry's id may be longer than the 512 bytes of a document's. */
  static String document(String id) {
    return hash("id", id);
  }

  static String label(String label) {
    return hash("label", label);
  }

  /** An entry without a label is a group of its own. */
  static String group(Entry entry) {
    return entry.label() != null ? label(entry.label()) : document(entry.id());
  }

  /** Metadata goes into one field, so that users' keys cannot grow the mapping. */
  static List<String> pairs(Map<String, String> metadata) {
    return metadata.entrySet().stream().map(pair -> hash(pair.getKey(), pair.getValue())).toList();
  }

  /** Sorts by UTF-8, as a keyword does, in the order in which Java sorts ids by UTF-16. */
  static String order(String id) {
    StringBuilder key = new StringBuilder();
    id.chars()
        .limit(Limits.NAME_LENGTH)
        .forEach(
            unit -> key.appendCodePoint(unit < Character.MIN_SURROGATE ? unit : unit + 0x2800));
    return key.toString();
  }

  private static String hash(String first, String second) {
    byte[] hash =
        Hashing.sha256()
            .newHasher()
            .putInt(first.length())
            .putUnencodedChars(first)
            .putUnencodedChars(second)
            .hash()
            .asBytes();
    return Base64.getUrlEncoder().withoutPadding().encodeToString(Arrays.copyOf(hash, HASH_BYTES));
  }
}
