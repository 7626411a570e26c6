package dev.eigendex.client;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.eigendex.v1.Image;
import dev.eigendex.v1.Pixels;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Makes the images that calls take. Use {@code toBuilder()} to add a box or eyes to one. */
public final class Images {
  /** The largest picture file that a server takes. */
  public static final int MAX_FILE_BYTES = 64 << 20;

  private Images() {}

  /** Reads a picture file. The server decodes it, and knows its format by content. */
  public static Image read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      long size = Files.size(file);
      Calls.requireWithin(size, MAX_FILE_BYTES, "bytes in an image");
      // A pipe has no size to go by.
      byte[] bytes = size > 0 ? in.readAllBytes() : in.readNBytes(MAX_FILE_BYTES + 1);
      return Image.newBuilder().setFile(UnsafeByteOperations.unsafeWrap(bytes)).build();
    } catch (IOException e) {
      throw CallException.ofFile(Reason.UNREADABLE_IMAGE, "read", file, e);
    }
  }

  /** Takes the bytes of a picture file. */
  public static Image of(byte[] fileBytes) {
    return Image.newBuilder().setFile(ByteString.copyFrom(fileBytes)).build();
  }

  /**
   * Takes unsigned 8-bit samples, row by row from the top left.
   *
   * @param channels 1 for grey, or 3 for interleaved red, green and blue
   */
  public static Image pixels(int width, int height, int channels, byte[] samples) {
    return Image.newBuilder()
        .setPixels(
            Pixels.newBuilder()
                .setWidth(width)
                .setHeight(height)
                .setChannels(channels)
                .setSamples(ByteString.copyFrom(samples)))
        .build();
  }
}
