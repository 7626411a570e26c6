package dev.eigendex.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The last labels that relabelling took from an entry, which enrolling again must not bring back.
 *
 * @param digests oldest first. The names themselves are not kept
 */
public record FormerLabels(List<Long> digests) {
  public static final FormerLabels NONE = new FormerLabels(List.of());
  private static final int MOST = 8;

  public FormerLabels plus(@Nullable String label) {
    if (label == null) {
      return this;
    }
    List<Long> all = new ArrayList<>(digests);
    Long digest = digest(label);
    all.remove(digest);
    all.add(digest);
    return new FormerLabels(List.copyOf(all.subList(Math.max(0, all.size() - MOST), all.size())));
  }

  boolean contains(String label) {
    return !digests.isEmpty() && digests.contains(digest(label));
  }

  /** Puts them after an entry's record, where a reader that knows nothing of them stops. */
  public byte[] appendTo(byte[] entry) {
    if (digests.isEmpty()) {
      return entry;
    }
    ByteBuffer out = ByteBuffer.allocate(entry.length + digests.size() * Long.BYTES).put(entry);
    digests.forEach(out::putLong);
    return out.array();
  }

  /** Reads all that follows an entry's record. */
  public static FormerLabels decode(ByteBuffer in) {
    if (!in.hasRemaining()) {
      return NONE;
    }
    List<Long> digests = new ArrayList<>();
    while (in.hasRemaining()) {
      digests.add(in.getLong());
    }
    return new FormerLabels(List.copyOf(digests));
  }

  private static long digest(String label) {
    return Records.digest(label.getBytes(UTF_8));
  }
}
