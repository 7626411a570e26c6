package dev.eigendex;

/**
 * An upright picture as unsigned 8-bit samples, row by row from the top left.
 *
 * @param channels 1 for grey, or 3 for interleaved red, green and blue
 */
public record Pixels(int width, int height, int channels, byte[] samples) implements Image {
  public Pixels {
    Arguments.require(width > 0, "the width must be positive", width);
    Arguments.require(height > 0, "the height must be positive", height);
    Arguments.require(channels == 1 || channels == 3, "channels must be 1 or 3", channels);
    Limits.require((long) width * height, Limits.IMAGE_PIXELS, "pixels in an image");
    Arguments.require(
        samples.length == width * height * channels,
        "the number of samples must be width x height x channels",
        samples.length);
  }
}
