package dev.eigendex.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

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
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.zip.InflaterInputStream;

/**
 * Finds the orientation of a JPEG, PNG or WebP in its EXIF block, or else in its XMP. No other
 * metadata is read: it can be large or hostile.
 */
final class OrientationTags {
  private static final String JPEG_XMP = "http://ns.adobe.com/xap/1.0/\0";
  private static final Set<PngChunkType> PNG_CHUNKS =
      Set.of(PngChunkType.eXIf, PngChunkType.iTXt, PngChunkType.tEXt, PngChunkType.zTXt);

  /** How much compressed text is unpacked from one file. */
  private int inflatableBytes = 4 << 20;

  private int exif;
  private final List<byte[]> xmp = new ArrayList<>();

  private OrientationTags() {}

  static Orientation read(Format format, byte[] file) {
    var tags = new OrientationTags();
    var reader = new SequentialByteArrayReader(file);
    try {
      switch (format) {
        case JPEG -> tags.readJpeg(reader);
        case PNG -> tags.readPng(reader);
        case WEBP -> tags.readWebp(reader);
        default -> {}
      }
    } catch (ImageProcessingException | IOException | RuntimeException e) {
      // Viewers go by what they could read of damaged metadata, so that is how it was seen.
    }
    return Orientation.ofTag(
        Orientation.isTag(tags.exif) || tags.xmp.isEmpty()
            ? tags.exif
            : Xmp.orientation(tags.xmp.getFirst()));
  }

  private void readJpeg(SequentialByteArrayReader reader)
      throws ImageProcessingException, IOException {
    for (byte[] segment :
        JpegSegmentReader.readSegments(reader, List.of(JpegSegmentType.APP1))
            .getSegments(JpegSegmentType.APP1)) {
      if (ExifReader.startsWithJpegExifPreamble(segment)) {
        readExif(segment);
      } else if (new String(segment, ISO_8859_1).startsWith(JPEG_XMP)) {
        xmp.add(Arrays.copyOfRange(segment, JPEG_XMP.length(), segment.length));
      }
    }
  }

  private void readPng(SequentialByteArrayReader reader)
      throws ImageProcessingException, IOException {
    for (PngChunk chunk : new PngChunkReader().extract(reader, PNG_CHUNKS)) {
      if (chunk.getType().equals(PngChunkType.eXIf)) {
        // It outranks a copy in a text chunk.
        exif = 0;
        readExif(chunk.getBytes());
        continue;
      }
      var text = new SequentialByteArrayReader(chunk.getBytes());
      switch (text.getNullTerminatedString(80, ISO_8859_1, false)) {
        case "XML:com.adobe.xmp" -> xmp.add(text(chunk.getType(), text));
        case "Raw profile type xmp" -> xmp.add(profile(text(chunk.getType(), text)));
        case "Raw profile type exif", "Raw profile type APP1" ->
            readExif(profile(text(chunk.getType(), text)));
        default -> {}
      }
    }
  }

  /** What follows the keyword in any of PNG's three kinds of text chunk. */
  private byte[] text(PngChunkType type, SequentialByteArrayReader chunk) throws IOException {
    boolean compressed = type.equals(PngChunkType.zTXt);
    if (compressed) {
      chunk.skip(1);
    } else if (type.equals(PngChunkType.iTXt)) {
      compressed = chunk.getUInt16() != 0;
      // The language, and the keyword in it.
      chunk.getNullTerminatedBytes(chunk.available(), false);
      chunk.getNullTerminatedBytes(chunk.available(), false);
    }
    byte[] text = chunk.getBytes(chunk.available());
    if (compressed) {
      try (var in = new InflaterInputStream(new ByteArrayInputStream(text))) {
        text = in.readNBytes(inflatableBytes);
        inflatableBytes -= text.length;
      }
    }
    return text;
  }

  /** ImageMagick and GIMP write a block as its name, its length, and lines of hexadecimal. */
  private static byte[] profile(byte[] text) {
    String[] parts = new String(text, ISO_8859_1).strip().split("\\s+", 3);
    return HexFormat.of().parseHex(parts[2].replace("\n", ""));
  }

  private void readWebp(SequentialByteArrayReader reader)
      throws ImageProcessingException, IOException {
    List<byte[]> blocks = new ArrayList<>();
    var handler =
        new WebpRiffHandler(new Metadata()) {
          @Override
          public boolean shouldAcceptChunk(String name) {
            return name.equals("EXIF") || name.equals("XMP ");
          }

          @Override
          public void processChunk(String name, byte[] payload) {
            (name.equals("EXIF") ? blocks : xmp).add(payload);
          }
        };
    new RiffReader().processRiff(reader, handler);
    for (byte[] block : blocks) {
      readExif(block);
    }
  }

  private void readExif(byte[] block) throws ImageProcessingException, IOException {
    if (exif == 0) {
      boolean prefixed = ExifReader.startsWithJpegExifPreamble(block);
      int start = prefixed ? ExifReader.JPEG_SEGMENT_PREAMBLE.length() : 0;
      var handler = new OrientationHandler();
      new TiffReader().processTiff(new ByteArrayReader(block, start), handler, 0);
      exif = handler.value;
    }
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
