package dev.eigendex.image;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Image;
import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import java.util.List;

/** Turns any picture into its {@link Master}. */
public final class Masters {
  private static final int USUAL_SIDE = 128;
  static final int LEAST_SIDE = 4;

  private Masters() {}

  /** The longest side of the masters of a gallery with this frame. */
  public static int side(Settings.Frame frame) {
    return Math.max(USUAL_SIDE, Math.max(frame.width(), frame.height()));
  }

  /** Decodes, crops and shrinks. A picture that needs none of that keeps its exact samples. */
  public static Master of(Image image, Settings.Crop crop, int maxSide) {
    if (crop != Settings.Crop.NONE) {
      throw new EigendexException(Reason.INVALID_ARGUMENT, "crops are not supported yet");
    }
    Picture picture =
        switch (image) {
          case Pixels pixels -> Picture.of(pixels);
          case Image.Encoded(byte[] bytes) -> PictureFile.open(bytes);
          case Image.Located _ ->
              throw new EigendexException(Reason.INVALID_ARGUMENT, "regions are not supported yet");
        };
    return new Master(
        usable(Samples.greyIfColourless(picture.read(picture.bounds(), maxSide))), List.of());
  }

  private static Pixels usable(Pixels pixels) {
    if (Math.min(pixels.width(), pixels.height()) < LEAST_SIDE) {
      throw new EigendexException(
          Reason.UNUSABLE_IMAGE,
          "the picture is too small: %dx%d, and it needs %d pixels a side"
              .formatted(pixels.width(), pixels.height(), LEAST_SIDE));
    }
    if (Samples.isBlank(pixels)) {
      throw new EigendexException(Reason.UNUSABLE_IMAGE, "the picture is blank");
    }
    return pixels;
  }
}
