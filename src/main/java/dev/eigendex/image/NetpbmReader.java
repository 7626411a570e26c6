package dev.eigendex.image;

import com.twelvemonkeys.imageio.ImageReaderBase;
import com.twelvemonkeys.imageio.color.ColorSpaces;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.DataBufferUShort;
import java.io.EOFException;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageTypeSpecifier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the first picture of a PBM, PGM, PPM or PAM file, whole. The TwelveMonkeys plug-in garbles
 * many whose maximum is not 255 or 65535.
 */
final class NetpbmReader extends ImageReaderBase {
  private final byte[] file;

  /** The digit after the P: 1 to 3 are plain text, 1 and 4 are bitmaps, and 7 is PAM. */
  private final int kind;

  private int at = 2;
  private int width;
  private int height;
  private int depth;
  private int maximum;
  private boolean cmyk;

  NetpbmReader(byte[] file) throws IOException {
    super(null);
    this.file = file;
    kind = file[1] - '0';
    if (kind == 7) {
      readPamHeader();
    } else {
      width = number();
      height = number();
      depth = kind % 3 == 0 ? 3 : 1;
      maximum = kind % 3 == 1 ? 1 : number();
    }
    if (maximum < 1 || maximum > 0xffff || depth < colours() || depth > colours() + 1) {
      throw new IOException("it has %d channels with a maximum of %d".formatted(depth, maximum));
    }
    if (kind > 3) {
      skipEndOfHeader();
    }
  }

  private void readPamHeader() throws IOException {
    for (String key = word(); !key.equals("ENDHDR"); key = word()) {
      switch (key) {
        case "WIDTH" -> width = number();
        case "HEIGHT" -> height = number();
        case "DEPTH" -> depth = number();
        case "MAXVAL" -> maximum = number();
        default -> cmyk |= key.startsWith("CMYK");
      }
    }
  }

  /** One byte of space ends the header, but a program on Windows may have written two. */
  private void skipEndOfHeader() throws EOFException {
    skipComment();
    if (next() == '\r' && file.length - at == rasterBytes() + 1 && file[at] == '\n') {
      at++;
    }
  }

  private int colours() {
    return cmyk ? 4 : depth < 3 ? 1 : 3;
  }

  /** How long the samples are, or in plain text at least. */
  private long rasterBytes() {
    long row = kind == 4 ? Math.ceilDiv(width, 8) : (long) width * depth;
    return row * height * (kind > 3 && maximum > 0xff ? 2 : 1);
  }

  @Override
  public int getWidth(int index) {
    return width;
  }

  @Override
  public int getHeight(int index) {
    return height;
  }

  @Override
  public Iterator<ImageTypeSpecifier> getImageTypes(int index) {
    int space =
        cmyk ? ColorSpaces.CS_GENERIC_CMYK : depth < 3 ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB;
    return List.of(
            ImageTypeSpecifier.createInterleaved(
                cmyk ? ColorSpaces.getColorSpace(space) : ColorSpace.getInstance(space),
                IntStream.range(0, depth).toArray(),
                maximum > 0xff ? DataBuffer.TYPE_USHORT : DataBuffer.TYPE_BYTE,
                depth > colours(),
                false))
        .iterator();
  }

  @Override
  public BufferedImage read(int index, @Nullable ImageReadParam ignored) throws IOException {
    if (file.length - at < rasterBytes()) {
      throw new EOFException();
    }
    BufferedImage image = getImageTypes(0).next().createBufferedImage(width, height);
    DataBuffer buffer = image.getRaster().getDataBuffer();
    if (buffer instanceof DataBufferUShort deep) {
      short[] samples = deep.getData();
      for (int i = 0; i < samples.length; i++) {
        samples[i] = (short) scaled(kind > 3 ? next() << 8 | next() : number(), 0xffff);
      }
    } else {
      read(((DataBufferByte) buffer).getData());
    }
    return image;
  }

  private void read(byte[] samples) throws IOException {
    if (kind > 4 && maximum == 0xff) {
      System.arraycopy(file, at, samples, 0, samples.length);
      return;
    }
    for (int y = 0, i = 0; y < height; y++) {
      for (int x = 0, bits = 0; x < width * depth; x++, bits <<= 1) {
        if (kind == 4 && x % 8 == 0) {
          bits = next();
        }
        // In a bitmap, 1 is black.
        int sample =
            switch (kind) {
              case 1 -> digit() == 0 ? 1 : 0;
              case 2, 3 -> number();
              case 4 -> (~bits >> 7) & 1;
              default -> next();
            };
        samples[i++] = (byte) scaled(sample, 0xff);
      }
    }
  }

  private int scaled(int sample, int full) {
    return maximum == full
        ? Math.min(sample, full)
        : Integer.divideUnsigned(Math.min(sample, maximum) * full, maximum);
  }

  private int number() throws IOException {
    long number = digit();
    while (at < file.length && file[at] >= '0' && file[at] <= '9') {
      number = Math.min(10 * number + next() - '0', Integer.MAX_VALUE);
    }
    return (int) number;
  }

  private int digit() throws IOException {
    skipSpace();
    int digit = next() - '0';
    if (digit < 0 || digit > 9) {
      throw new IOException("a number is missing at byte " + at);
    }
    return digit;
  }

  private String word() throws EOFException {
    skipSpace();
    var word = new StringBuilder().append((char) next());
    while (at < file.length && !Character.isWhitespace(file[at])) {
      word.append((char) next());
    }
    return word.toString();
  }

  private void skipSpace() {
    for (skipComment(); at < file.length && Character.isWhitespace(file[at]); skipComment()) {
      at++;
    }
  }

  private void skipComment() {
    if (at < file.length && file[at] == '#') {
      while (at < file.length && file[at] != '\n' && file[at] != '\r') {
        at++;
      }
    }
  }

  private int next() throws EOFException {
    if (at >= file.length) {
      throw new EOFException();
    }
    return file[at++] & 0xff;
  }

  @Override
  protected void resetMembers() {}
}
