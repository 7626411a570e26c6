package dev.eigendex.store.lucene;

import dev.eigendex.Entry;
import dev.eigendex.store.FormerLabels;
import dev.eigendex.store.Records;
import dev.eigendex.store.StoredEntry;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * One version of an entry.
 *
 * @param write the number of the write that made it, which keys its projection
 * @param digest of its master
 */
record Stored(Entry entry, long write, long digest, FormerLabels formerLabels)
    implements StoredEntry {

  byte[] encode() {
    byte[] body = formerLabels.appendTo(Records.encode(entry));
    ByteBuffer out = ByteBuffer.allocate(Integer.BYTES + 2 * Long.BYTES + body.length);
    out.position(Integer.BYTES).putLong(write).putLong(digest).put(body);
    return out.putInt(0, checksum(out.position(Integer.BYTES))).array();
  }

  static Stored decode(ByteBuffer in) {
    if (in.getInt() != checksum(in.duplicate())) {
      throw new IllegalArgumentException("checksum mismatch");
    }
    long write = in.getLong();
    long digest = in.getLong();
    return new Stored(Records.decodeEntry(in), write, digest, FormerLabels.decode(in));
  }

  private static int checksum(ByteBuffer bytes) {
    Checksum crc = new CRC32C();
    crc.update(bytes);
    return (int) crc.getValue();
  }
}
