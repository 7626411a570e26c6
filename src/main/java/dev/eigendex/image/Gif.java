package dev.eigendex.image;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadataNode;

/** Puts a GIF's first frame on its canvas. The JDK's reader gives the frame alone. */
final class Gif {
  private static final int FLAGS = 10;
  private static final int BACKGROUND = 11;
  private static final int PALETTE = 13;

  private Gif() {}

  /** The canvas, made larger where the frame runs past it. */
  static Area canvas(byte[] file, ImageReader reader) throws IOException {
    ByteBuffer header = ByteBuffer.wrap(file).order(LITTLE_ENDIAN);
    return new Area(0, 0, header.getChar(6), header.getChar(8)).union(frame(file, reader));
  }

  static BufferedImage read(byte[] file, ImageReader reader) throws IOException {
    Area canvas = canvas(file, reader);
    Area frame = frame(file, reader);
    BufferedImage picture = reader.read(0);
    if (frame.equals(canvas)) {
      return picture;
    }
    var whole = new BufferedImage(canvas.width(), canvas.height(), BufferedImage.TYPE_INT_ARGB);
    int[] row = new int[canvas.width()];
    // Round a frame with transparency, the canvas is transparent too.
    int background = picture.getColorModel().hasAlpha() ? 0 : background(file);
    for (int y = 0; y < canvas.height(); y++) {
      Arrays.fill(row, background);
      if (y >= frame.y() && y < frame.bottom()) {
        picture.getRGB(0, y - frame.y(), frame.width(), 1, row, frame.x(), row.length);
      }
      whole.getRaster().setDataElements(0, y, row.length, 1, row);
    }
    return whole;
  }

  private static Area frame(byte[] file, ImageReader reader) throws IOException {
    ByteBuffer header = ByteBuffer.wrap(file).order(LITTLE_ENDIAN);
    int width = reader.getWidth(0);
    int height = reader.getHeight(0);
    if (width >= header.getChar(6) && height >= header.getChar(8)) {
      return new Area(0, 0, width, height);
    }
    var tree =
        (IIOMetadataNode) reader.getImageMetadata(0).getAsTree("javax_imageio_gif_image_1.0");
    var place = (IIOMetadataNode) tree.getElementsByTagName("ImageDescriptor").item(0);
    return new Area(
        Integer.parseInt(place.getAttribute("imageLeftPosition")),
        Integer.parseInt(place.getAttribute("imageTopPosition")),
        width,
        height);
  }

  /** As ARGB, and transparent if the file's palette does not have it. */
  private static int background(byte[] file) {
    int colours = (file[FLAGS] & 0x80) == 0 ? 0 : 2 << (file[FLAGS] & 7);
    int index = file[BACKGROUND] & 0xff;
    return index < colours
        ? 0xff000000 | ByteBuffer.wrap(file).getInt(PALETTE + 3 * index) >>> 8
        : 0;
  }
}
