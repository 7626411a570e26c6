package dev.eigendex.image;

import com.drew.imaging.ImageProcessingException;
import com.drew.imaging.jpeg.JpegSegmentReader;
import com.drew.imaging.jpeg.JpegSegmentType;
import com.drew.imaging.png.PngChunk;
import com.drew.imaging.png.PngChunkReader;
import com.drew.imaging.png.PngChunkType;
import com.drew.imaging.riff.RiffReader;
import com.drew.imaging.tiff.TiffReader;
import com.drew.lang.ByteArrayReader;
import com.drew.lang.RandomAccessReader;
import com.drew.lang.SequentialByteArrayReader;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifDirectoryBase;
import com.drew.metadata.exif.ExifReader;
import com.drew.metadata.exif.ExifTiffHandler;
import com.drew.metadata.webp.WebpRiffHandler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads a file's EXIF orientation, and no other metadata: the rest can be large or hostile. */
final class Exif {
  private Exif() {}

  static Orientation orientation(Format format, byte[] file) {
    int tag = 0;
    try {
      for (byte[] block : blocks(format, file)) {
        boolean prefixed = ExifReader.startsWithJpegExifPreamble(block);
        if (tag == 0 && (prefixed || format != Format.JPEG)) {
          tag = tag(block, prefixed ? ExifReader.JPEG_SEGMENT_PREAMBLE.length() : 0);
        }
      }
    } catch (ImageProcessingException | IOException | RuntimeException e) {
      // Viewers show a picture with damaged metadata as it is stored, so that is how it was seen.
      return Orientation.UPRIGHT;
    }
    return Orientation.ofTag(tag);
  }

  private static Iterable<byte[]> blocks(Format format, byte[] file)
      throws ImageProcessingException, IOException {
    var reader = new SequentialByteArrayReader(file);
    return switch (format) {
      case JPEG ->
          JpegSegmentReader.readSegments(reader, List.of(JpegSegmentType.APP1))
              .getSegments(JpegSegmentType.APP1);
      case PNG -> pngBlocks(reader);
      case WEBP -> webpBlocks(reader);
      case TIFF, BIG_TIFF -> List.of(file);
      case PNM, PAM, BMP, GIF -> List.of();
    };
  }

  private static List<byte[]> pngBlocks(SequentialByteArrayReader reader)
      throws ImageProcessingException, IOException {
    List<byte[]> blocks = new ArrayList<>();
    for (PngChunk chunk : new PngChunkReader().extract(reader, Set.of(PngChunkType.eXIf))) {
      blocks.add(chunk.getBytes());
    }
    return blocks;
  }

  private static List<byte[]> webpBlocks(SequentialByteArrayReader reader)
      throws ImageProcessingException, IOException {
    List<byte[]> blocks = new ArrayList<>();
    var handler =
        new WebpRiffHandler(new Metadata()) {
          @Override
          public boolean shouldAcceptChunk(String name) {
            return name.equals("EXIF");
          }

          @Override
          public void processChunk(String name, byte[] payload) {
            blocks.add(payload);
          }
        };
    new RiffReader().processRiff(reader, handler);
    return blocks;
  }

  private static int tag(byte[] block, int start) throws ImageProcessingException, IOException {
    var handler = new OrientationHandler();
    new TiffReader().processTiff(new ByteArrayReader(block, start), handler, 0);
    return handler.value;
  }

  /** Visits the first directory only, and skips every other tag in it. */
  private static final class OrientationHandler extends ExifTiffHandler {
    int value;

    OrientationHandler() {
      super(new Metadata(), null, 0);
    }

    @Override
    public boolean tryEnterSubIfd(int tag) {
      return false;
    }

    @Override
    public boolean hasFollowerIfd() {
      return false;
    }

    @Override
    public boolean customProcessTag(
        int offset, Set<Integer> visited, int header, RandomAccessReader in, int tag, int bytes)
        throws IOException {
      if (tag == ExifDirectoryBase.TAG_ORIENTATION) {
        value = bytes == 2 ? in.getUInt16(offset) : in.getInt32(offset);
      }
      return true;
    }
  }
}
