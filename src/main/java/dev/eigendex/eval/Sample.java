package dev.eigendex.eval;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Enrollment;
import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.image.Masters;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A picture to evaluate with, decoded and cropped once, and the truth about it.
 *
 * @param master null if the picture is blank or the crop found no subject, which is a miss
 */
public record Sample(@Nullable Pixels master, @Nullable String label, @Nullable Double pose) {
  /** Throws if the file cannot be read, since that says nothing about recognition. */
  public static Sample of(Enrollment picture, Settings settings) {
    Pixels master = null;
    try {
      master =
          Masters.of(picture.image(), settings.crop(), Masters.side(settings.frame())).pixels();
    } catch (EigendexException e) {
      if (e.reason() != Reason.NO_SUBJECT && e.reason() != Reason.UNUSABLE_IMAGE) {
        throw e;
      }
    }
    return new Sample(master, picture.label(), picture.pose());
  }

  public boolean missed() {
    return master == null;
  }

  Pixels pixels() {
    return Objects.requireNonNull(master);
  }
}
