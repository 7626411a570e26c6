package dev.eigendex.image;

import java.io.EOFException;
import java.io.UncheckedIOException;
import javax.imageio.stream.ImageInputStreamImpl;

/** A file's bytes as a plug-in's input. ImageIO's own streams would copy them to disk. */
final class FileInput extends ImageInputStreamImpl {
  /** The lossless WebP decoder looks a little past the end, and on bad data keeps going. */
  private static final int MOST_READS_PAST_END = 1000;

  private final byte[] file;
  private long claimedLength;
  private int readsPastEnd;

  FileInput(byte[] file) {
    this.file = file;
    claimedLength = file.length;
  }

  /** From now on, has {@link #length} say that it is unknown. */
  void hideLength() {
    claimedLength = -1;
  }

  @Override
  public long length() {
    return claimedLength;
  }

  @Override
  public int read() {
    bitOffset = 0;
    return streamPos < file.length ? file[(int) streamPos++] & 0xff : end();
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    bitOffset = 0;
    if (streamPos >= file.length) {
      return length == 0 ? 0 : end();
    }
    int count = (int) Math.min(length, file.length - streamPos);
    System.arraycopy(file, (int) streamPos, into, offset, count);
    streamPos += count;
    return count;
  }

  private int end() {
    if (++readsPastEnd > MOST_READS_PAST_END) {
      throw new UncheckedIOException(new EOFException());
    }
    return -1;
  }
}
