package dev.eigendex.opencv;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Pixels;
import dev.eigendex.Region.Box;
import dev.eigendex.image.HaarDetector;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Runs the Haar cascades that OpenCV ships. No native code is loaded before the first call. */
public final class OpenCvDetector implements HaarDetector {
  private final Map<Cascade, CascadePool> pools = new ConcurrentHashMap<>();

  @Override
  public List<Box> detect(Cascade cascade, Pixels grey, int leastSide, int mostSide, double ratio) {
    try {
      return pools
          .computeIfAbsent(cascade, _ -> new CascadePool(nameOf(cascade)))
          .detect(grey, leastSide, mostSide, ratio);
    } catch (LinkageError e) {
      throw new EigendexException(
          Reason.MISSING_DEPENDENCY,
          "finding faces needs org.bytedeco:opencv and its native libraries, which did not load ("
              + e.getMessage()
              + "); without them, give the eyes or a box",
          e);
    }
  }

  /** OpenCV names the eyes as their owner does. */
  private static String nameOf(Cascade cascade) {
    return switch (cascade) {
      case FRONTAL_FACE -> "frontalface_alt2";
      case LEFT_EYE -> "righteye_2splits";
      case RIGHT_EYE -> "lefteye_2splits";
    };
  }
}
