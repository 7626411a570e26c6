package dev.eigendex.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.imageio.plugins.jpeg.JPEGHuffmanTable;

/** Repairs the JPEG files that libjpeg-turbo accepts and the JDK's decoder does not. */
final class Jpeg {
  private static final int PROGRESSIVE_FRAME = 0xc2;
  private static final int LOSSLESS_FRAME = 0xc3;
  private static final int HUFFMAN_TABLES = 0xc4;
  private static final int FIRST_ARITHMETIC_FRAME = 0xc9;
  private static final int END = 0xd9;
  private static final int SCAN = 0xda;
  private static final int QUANTIZATION_TABLES = 0xdb;
  private static final int JFIF = 0xe0;
  private static final int ADOBE = 0xee;

  /** Where Adobe's segment says how colour is stored, with 0 for RGB and 1 for YCbCr. */
  private static final int TRANSFORM = 11;

  /** An 8-bit quantization table, with its id. */
  private static final int TABLE_BYTES = 65;

  /** Far more than a real file has. The list of them must not outgrow the file. */
  private static final int MOST_SEGMENTS = 10_000;

  /** A marker, and the bytes that follow its length. */
  private record Segment(int marker, int start, int end) {}

  private Jpeg() {}

  /** Returns a file with a header that the decoder reads as libjpeg-turbo does. */
  static byte[] withUsualHeader(byte[] file) {
    return withDeepTablesShielded(withDefaults(file));
  }

  /** Supplies the colour space and the Huffman tables that libjpeg-turbo would assume. */
  private static byte[] withDefaults(byte[] file) {
    int components = 0;
    int transform = -1;
    boolean jfif = false;
    boolean tables = false;
    for (Segment segment : segments(file, SCAN)) {
      if (isFrame(segment)) {
        requireSupported(file, segment);
        components = file[segment.start + 5];
      } else if (segment.marker == ADOBE && isNamed(file, segment, "Adobe")) {
        transform = segment.start + TRANSFORM;
      } else if (segment.marker == SCAN) {
        // JFIF means YCbCr, whatever Adobe's segment says.
        if (jfif && components == 3 && transform >= 0 && file[transform] == 0) {
          file = file.clone();
          file[transform] = 1;
        }
        return tables ? file : withStandardTables(file, segment.start - 4);
      }
      jfif |= segment.marker == JFIF && isNamed(file, segment, "JFIF\0");
      tables |= segment.marker == HUFFMAN_TABLES;
    }
    return file;
  }

  /**
   * The plug-in drops the low byte of 16-bit quantization tables, which libjpeg writes below
   * quality 24. It looks only at a segment's first table, so an 8-bit one is put there, for the
   * real one to replace.
   */
  private static byte[] withDeepTablesShielded(byte[] file) {
    var out = new ByteArrayOutputStream(0);
    int copied = 0;
    for (Segment segment : segments(file, SCAN)) {
      if (segment.marker == QUANTIZATION_TABLES
          && segment.end > segment.start
          && file[segment.start] >> 4 == 1) {
        out.write(file, copied, segment.start - 2 - copied);
        out.writeBytes(
            ByteBuffer.allocate(2 + TABLE_BYTES)
                .putShort((short) (2 + TABLE_BYTES + segment.end - segment.start))
                .put((byte) (file[segment.start] & 0xf))
                .array());
        copied = segment.start;
      }
    }
    if (copied == 0) {
      return file;
    }
    out.write(file, copied, file.length - copied);
    return out.toByteArray();
  }

  private static void requireSupported(byte[] file, Segment frame) {
    if (frame.marker >= FIRST_ARITHMETIC_FRAME) {
      throw Format.unsupported("arithmetic-coded JPEG", "convert it with jpegtran, or to PNG");
    }
    if (frame.marker != LOSSLESS_FRAME && file[frame.start] == 12) {
      throw Format.unsupported("12-bit JPEG", "convert it to PNG");
    }
  }

  /** The frames of Motion JPEG leave out the tables that the standard suggests. */
  private static byte[] withStandardTables(byte[] file, int at) {
    var out = new ByteArrayOutputStream(file.length + 512);
    out.write(file, 0, at);
    write(0x00, JPEGHuffmanTable.StdDCLuminance, out);
    write(0x01, JPEGHuffmanTable.StdDCChrominance, out);
    write(0x10, JPEGHuffmanTable.StdACLuminance, out);
    write(0x11, JPEGHuffmanTable.StdACChrominance, out);
    out.write(file, at, file.length - at);
    return out.toByteArray();
  }

  private static void write(int id, JPEGHuffmanTable table, ByteArrayOutputStream out) {
    short[] values = table.getValues();
    out.writeBytes(
        new byte[] {-1, (byte) HUFFMAN_TABLES, 0, (byte) (19 + values.length), (byte) id});
    for (short count : Arrays.copyOf(table.getLengths(), 16)) {
      out.write(count);
    }
    for (short value : values) {
      out.write(value);
    }
  }

  /**
   * Adds the end marker to a file that has every scan but not that, and returns any other file
   * itself. Whether the last scan is whole shows only when it is decoded.
   */
  static byte[] withEndMarker(byte[] file) {
    if (hasEndMarker(file) || !hasEveryScan(file)) {
      return file;
    }
    int length = file.length;
    // A broken download can be filled up with zeros, which would decode as pixels.
    while (file[length - 1] == 0 && file[length - 2] == 0 && file[length - 3] == 0) {
      length--;
    }
    byte[] ended = Arrays.copyOf(file, length + 2);
    ended[length] = -1;
    ended[length + 1] = (byte) END;
    return ended;
  }

  /** Phones append data to it, and a thumbnail in the header has its own. */
  private static boolean hasEndMarker(byte[] file) {
    List<Segment> header = segments(file, SCAN);
    int scans = header.isEmpty() ? 0 : header.getLast().end;
    for (int at = file.length - 2; at >= scans; at--) {
      if (file[at] == -1 && file[at + 1] == (byte) END) {
        return true;
      }
    }
    return false;
  }

  /** Whether the scans give all 64 coefficients of each component, down to their last bit. */
  private static boolean hasEveryScan(byte[] file) {
    int components = 0;
    boolean progressive = false;
    long[] coefficients = new long[256];
    for (Segment segment : segments(file, END)) {
      if (isFrame(segment)) {
        components = file[segment.start + 5];
        progressive = segment.marker == PROGRESSIVE_FRAME;
      } else if (segment.marker == SCAN) {
        int tail = segment.end - 3;
        long band = (-1L << file[tail]) & (-1L >>> (63 - file[tail + 1]));
        boolean lastBit = (file[tail + 2] & 0xf) == 0;
        for (int at = segment.start + 1; at < tail; at += 2) {
          coefficients[file[at] & 0xff] |= !progressive ? -1 : lastBit ? band : 0;
        }
      }
    }
    return components > 0
        && Arrays.stream(coefficients).filter(given -> given == -1).count() == components;
  }

  /** The whole segments up to the first with a marker, and that one. */
  private static List<Segment> segments(byte[] file, int lastMarker) {
    List<Segment> segments = new ArrayList<>();
    for (int at = 2; at + 1 < file.length && segments.size() < MOST_SEGMENTS; at++) {
      if (file[at] != -1 || !startsSegment(file[at + 1] & 0xff)) {
        continue;
      }
      int marker = file[at + 1] & 0xff;
      int length = at + 3 < file.length ? (file[at + 2] & 0xff) << 8 | (file[at + 3] & 0xff) : 0;
      if (length < 2 || length > file.length - at - 2) {
        break;
      }
      segments.add(new Segment(marker, at + 4, at + 2 + length));
      if (marker == lastMarker) {
        break;
      }
      at += 1 + length;
    }
    return segments;
  }

  /** Not so for a stuffed zero, a restart marker, the start or end marker, or padding. */
  private static boolean startsSegment(int marker) {
    return marker >= 0xc0 && marker != 0xff && (marker < 0xd0 || marker > END);
  }

  private static boolean isFrame(Segment segment) {
    // The markers C4, C8 and CC lie among those of frames.
    return segment.marker < 0xd0
        && (segment.marker == 0xc0 || segment.marker % 4 != 0)
        && segment.end - segment.start > 5;
  }

  private static boolean isNamed(byte[] file, Segment segment, String name) {
    return segment.end - segment.start > TRANSFORM
        && new String(file, segment.start, name.length(), ISO_8859_1).equals(name);
  }
}
