package dev.eigendex.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Entry;
import dev.eigendex.Outcome;
import dev.eigendex.Pixels;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * A gallery as one stream: its blueprint and its entries, and nothing derived (see
 * docs/storage.md). It holds no file names and nothing deleted, and restores into any store.
 */
public final class Backup {
  private static final byte[] MAGIC = "EIGENDEX BACKUP\n".getBytes(US_ASCII);
  private static final int VERSION = 1;
  private static final int LONGEST_RECORD = 1 << 20;
  private static final int BATCH_BYTES = 16 << 20;
  private static final int BUFFER = 1 << 16;

  private Backup() {}

  public static void write(Store store, OutputStream target) throws IOException {
    DataOutputStream out = new DataOutputStream(new BufferedOutputStream(target, BUFFER));
    out.write(MAGIC);
    out.writeInt(VERSION);
    Checksum running = new CRC32C();
    Blueprint blueprint =
        new Blueprint(store.snapshot().generation().settings(), store.masterSide());
    writeRecord(out, running, Records.encode(blueprint.toMap()));
    store.forEach(
        (stored, master) -> {
          writeRecord(out, running, stored.formerLabels().appendTo(Records.encode(stored.entry())));
          writeRecord(out, running, Records.encode(master));
        });
    writeRecord(out, running, new byte[0]);
    out.flush();
  }

  private static void writeRecord(DataOutputStream out, Checksum running, byte[] bytes) {
    running.update(bytes);
    try {
      out.writeInt(bytes.length);
      out.write(bytes);
      out.writeInt((int) running.getValue());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads a backup, verifying each record before it is used. */
  public static final class Reader {
    private final DataInputStream in;
    private final Checksum running = new CRC32C();
    private final Blueprint blueprint;
    private long offset = (long) MAGIC.length + Integer.BYTES;

    public Reader(InputStream source) throws IOException {
      in = new DataInputStream(new BufferedInputStream(source, BUFFER));
      byte[] header = in.readNBytes((int) offset);
      if (header.length < offset
          || !Arrays.equals(header, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
        throw new EigendexException(Reason.DAMAGED_BACKUP, "this is not an Eigendex backup");
      }
      int version = ByteBuffer.wrap(header).getInt(MAGIC.length);
      if (version > VERSION) {
        throw StorageErrors.newerFormat("the backup", version, VERSION);
      }
      if (version < 1) {
        throw damaged("its version is " + version);
      }
      blueprint =
          decode(
              ByteBuffer.wrap(readRecord()), bytes -> Blueprint.fromMap(Records.decodeMap(bytes)));
    }

    public Blueprint blueprint() {
      return blueprint;
    }

    /** Puts every entry into a store, which must be discarded if this throws. */
    public void copyTo(Store store) throws IOException {
      List<Put> batch = new ArrayList<>();
      long batchStart = offset;
      for (byte[] bytes = readRecord(); bytes.length > 0; bytes = readRecord()) {
        ByteBuffer record = ByteBuffer.wrap(bytes);
        Entry entry = decode(record, Records::decodeEntry);
        FormerLabels former = decode(record, FormerLabels::decode);
        Pixels master = decode(ByteBuffer.wrap(readRecord()), Records::decodeMaster);
        if (Math.max(master.width(), master.height()) > blueprint.masterSide()) {
          throw damaged("the picture of entry " + entry.id() + " is too large");
        }
        batch.add(new Put(entry, master, null, former, List.of()));
        if (offset - batchStart > BATCH_BYTES) {
          store.put(batch).forEach(Outcome::get);
          batch = new ArrayList<>();
          batchStart = offset;
        }
      }
      store.put(batch).forEach(Outcome::get);
    }

    /** The last step before the backup is used, so a caller who has given up can still fail it. */
    public void confirmEnd() throws IOException {
      if (in.read() >= 0) {
        throw damaged("other bytes follow its end");
      }
    }

    private byte[] readRecord() throws IOException {
      try {
        int length = in.readInt();
        if (length < 0 || length > LONGEST_RECORD) {
          throw damaged("a record has an impossible length");
        }
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        running.update(bytes);
        if (in.readInt() != (int) running.getValue()) {
          throw damaged("a record fails its checksum");
        }
        offset += length + 2 * Integer.BYTES;
        return bytes;
      } catch (EOFException e) {
        throw damaged("it is cut short");
      }
    }

    private <T> T decode(ByteBuffer bytes, Function<ByteBuffer, T> decoder) {
      try {
        return decoder.apply(bytes);
      } catch (RuntimeException e) {
        throw damaged("a record is malformed");
      }
    }

    private EigendexException damaged(String how) {
      return new EigendexException(
          Reason.DAMAGED_BACKUP, "the backup is damaged near byte " + offset + ": " + how);
    }
  }
}
