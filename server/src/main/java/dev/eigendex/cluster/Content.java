package dev.eigendex.cluster;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Entry;
import dev.eigendex.Pixels;
import dev.eigendex.store.FormerLabels;
import dev.eigendex.store.Records;
import dev.eigendex.store.Sampling;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * An entry with its picture.
 *
 * @param master encoded, or empty if it was not fetched
 */
record Content(Entry entry, FormerLabels formerLabels, long digest, byte[] master)
    implements Sampling.Candidate {
  static Content of(Entry entry, Pixels master) {
    byte[] encoded = Records.encode(master);
    return new Content(entry, FormerLabels.NONE, Records.digest(encoded), encoded);
  }

  static boolean same(@Nullable Content a, @Nullable Content b) {
    if (a == null || b == null) {
      return a == null && b == null;
    }
    return a.digest == b.digest && a.entry.equals(b.entry);
  }

  Content with(Entry other, FormerLabels former) {
    return new Content(other, former, digest, master);
  }

  boolean hasMaster() {
    return master.length > 0;
  }

  boolean intact() {
    return Records.digest(master) == digest;
  }

  Pixels pixels() {
    if (!intact()) {
      throw new EigendexException(
          Reason.DAMAGED_DATA, "the picture of entry " + entry.id() + " fails its checksum");
    }
    return Records.decodeMaster(ByteBuffer.wrap(master));
  }
}
