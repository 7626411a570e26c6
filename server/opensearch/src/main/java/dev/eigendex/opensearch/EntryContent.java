package dev.eigendex.opensearch;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Enrolled.Change;
import dev.eigendex.Entry;
import dev.eigendex.Pixels;
import dev.eigendex.store.Edit;
import dev.eigendex.store.FormerLabels;
import dev.eigendex.store.Records;
import dev.eigendex.store.StoredEntry;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * An entry with its picture.
 *
 * @param master encoded, or empty if it was not fetched
 */
record EntryContent(Entry entry, FormerLabels formerLabels, long digest, byte[] master)
    implements StoredEntry {
  static EntryContent of(Entry entry, Pixels master) {
    byte[] encoded = Records.encode(master);
    return new EntryContent(entry, FormerLabels.NONE, Records.digest(encoded), encoded);
  }

  static boolean same(@Nullable EntryContent a, @Nullable EntryContent b) {
    if (a == null || b == null) {
      return a == null && b == null;
    }
    return StoredEntry.change(a, b.entry, b.digest) == Change.UNCHANGED;
  }

  EntryContent with(Entry other, FormerLabels former) {
    return new EntryContent(other, former, digest, master);
  }

  /** Is null after a delete. */
  @Nullable EntryContent after(Edit edit) {
    return switch (edit) {
      case Edit.Delete _ -> null;
      case Edit.Relabel relabel -> {
        var _ = pixels(); // Refuses a damaged picture.
        yield with(relabel.entry(entry), relabel.formerLabels(this));
      }
    };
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
