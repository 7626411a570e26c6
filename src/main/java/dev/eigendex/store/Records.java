package dev.eigendex.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.eigendex.Entry;
import dev.eigendex.Labels;
import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.model.Model;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;

/**
 * The bytes of entries, masters and models, the same in every store and in a backup (see
 * docs/storage.md). Decoding throws a runtime exception on bytes that were not encoded here.
 */
public final class Records {
  private static final int MASTER_HEADER = 2 * Short.BYTES + 1;

  private Records() {}

  public static byte[] encode(Entry entry) {
    byte[] metadata = encode(entry.metadata());
    byte[] id = entry.id().getBytes(UTF_8);
    byte[] label = (entry.label() == null ? "" : entry.label()).getBytes(UTF_8);
    return ByteBuffer.allocate(
            2 * Integer.BYTES + id.length + label.length + Double.BYTES + metadata.length)
        .putInt(id.length)
        .put(id)
        .putInt(label.length)
        .put(label)
        .putDouble(entry.pose() == null ? Double.NaN : entry.pose())
        .put(metadata)
        .array();
  }

  public static Entry decodeEntry(ByteBuffer in) {
    String id = text(in);
    String label = Labels.normalise(text(in)); // Format 1 may hold a label as it was spelled.
    double pose = in.getDouble();
    // Many entries share a label, and all of them stay in memory.
    return new Entry(
        id, label == null ? null : label.intern(), Double.isNaN(pose) ? null : pose, decodeMap(in));
  }

  public static byte[] encode(Map<String, String> map) {
    List<byte[]> texts = new ArrayList<>();
    for (Map.Entry<String, String> pair : new TreeMap<>(map).entrySet()) {
      texts.add(pair.getKey().getBytes(UTF_8));
      texts.add(pair.getValue().getBytes(UTF_8));
    }
    int length = texts.stream().mapToInt(text -> Integer.BYTES + text.length).sum();
    ByteBuffer out = ByteBuffer.allocate(Integer.BYTES + length).putInt(map.size());
    texts.forEach(text -> out.putInt(text.length).put(text));
    return out.array();
  }

  public static Map<String, String> decodeMap(ByteBuffer in) {
    Map<String, String> map = new HashMap<>();
    for (int pairs = in.getInt(); pairs > 0; pairs--) {
      map.put(text(in).intern(), text(in));
    }
    return map;
  }

  public static byte[] encode(Pixels master) {
    return ByteBuffer.allocate(MASTER_HEADER + master.samples().length)
        .putShort((short) master.width())
        .putShort((short) master.height())
        .put((byte) master.channels())
        .put(master.samples())
        .array();
  }

  public static Pixels decodeMaster(ByteBuffer in) {
    int width = in.getShort();
    int height = in.getShort();
    int channels = in.get();
    byte[] samples = new byte[in.remaining()];
    in.get(samples);
    return new Pixels(width, height, channels, samples);
  }

  /** A model's bytes, which only a release with the same {@link Model#VERSION} can read. */
  public static byte[] encode(Model model) {
    ByteBuffersDataOutput out = new ByteBuffersDataOutput();
    StorageErrors.run(() -> model.write(out));
    return out.toArrayCopy();
  }

  public static Model decodeModel(Settings settings, byte[] bytes) {
    return StorageErrors.translating(() -> Model.read(settings, new ByteArrayDataInput(bytes)));
  }

  /** Identifies an encoded master, and serves as its checksum. */
  public static long digest(byte[] master) {
    return ByteBuffer.wrap(sha256().digest(master)).getLong();
  }

  public static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-256", e);
    }
  }

  private static String text(ByteBuffer in) {
    int length = in.getInt();
    ByteBuffer bytes = in.slice(in.position(), length);
    in.position(in.position() + length);
    return UTF_8.decode(bytes).toString();
  }
}
