package dev.eigendex.eval;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Enrollment;
import dev.eigendex.Image;
import dev.eigendex.Labels;
import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.image.Masters;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A picture to evaluate with, decoded and cropped, and the truth about it.
 *
 * @param original reads the picture anew, so that files need not stay in memory
 * @param master null if the picture is blank or the crop found no subject, which is a miss
 */
public record Sample(
    Supplier<Image> original,
    @Nullable Pixels master,
    @Nullable String label,
    @Nullable Double pose) {

  public Sample {
    label = Labels.normalise(label);
  }

  public static Sample of(Enrollment picture, Settings settings) {
    return of(() -> picture, settings);
  }

  /** Throws if the file cannot be read, since that says nothing about recognition. */
  public static Sample of(Supplier<Enrollment> source, Settings settings) {
    Enrollment picture = source.get();
    Pixels master = null;
    try {
      master =
          Masters.of(picture.image(), settings.crop(), Masters.side(settings.frame())).pixels();
    } catch (EigendexException e) {
      if (!isMiss(e)) {
        throw e;
      }
    }
    return new Sample(() -> source.get().image(), master, picture.label(), picture.pose());
  }

  /** Whether a failure means that a picture was read, but shows nothing to recognise. */
  public static boolean isMiss(EigendexException failure) {
    return failure.reason() == Reason.NO_SUBJECT || failure.reason() == Reason.UNUSABLE_IMAGE;
  }

  public boolean missed() {
    return master == null;
  }

  Pixels pixels() {
    return Objects.requireNonNull(master);
  }
}
