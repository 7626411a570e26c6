package dev.eigendex.bench.accuracy;

import static dev.eigendex.bench.PublicSets.enrolled;
import static java.util.Objects.requireNonNull;

import dev.eigendex.Enrollment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.opencv.opencv_core.DMatch;
import org.bytedeco.opencv.opencv_core.DMatchVectorVector;
import org.bytedeco.opencv.opencv_core.KeyPointVector;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.MatVector;
import org.bytedeco.opencv.opencv_features2d.FlannBasedMatcher;
import org.bytedeco.opencv.opencv_features2d.SIFT;

/**
 * The peer for objects at any angle: OpenCV's SIFT, where each keypoint votes for the label of its
 * nearest enrolled one. Those are all in one FLANN index, which is built beforehand.
 */
final class Sift implements AutoCloseable {
  /** Lowe's: a vote counts unless another label's keypoint is nearly as near. */
  private static final double RATIO = 0.8;

  private final SIFT detector = SIFT.create();
  private final FlannBasedMatcher matcher = FlannBasedMatcher.create();
  private final List<String> labels = new ArrayList<>();

  Sift(List<Enrollment> enrolled) {
    for (Enrollment picture : enrolled) {
      Mat descriptors = describe(picture);
      if (!descriptors.empty()) {
        matcher.add(new MatVector(descriptors));
        labels.add(requireNonNull(picture.label()));
      }
    }
    matcher.train();
  }

  /** The label with the most votes, or an empty one. */
  String label(Enrollment file) {
    Map<String, Integer> votes = new HashMap<>();
    try (var _ = new PointerScope()) {
      var pairs = new DMatchVectorVector();
      matcher.knnMatch(describe(file), pairs, 2);
      for (var pair : pairs.get()) {
        DMatch first = pair.get(0);
        DMatch second = pair.get(1);
        String label = labels.get(first.imgIdx());
        if (label.equals(labels.get(second.imgIdx()))
            || first.distance() < RATIO * second.distance()) {
          votes.merge(label, 1, Integer::sum);
        }
      }
    }
    return votes.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse("");
  }

  private Mat describe(Enrollment file) {
    var descriptors = new Mat();
    detector.detectAndCompute(OpenCv.decode(file), new Mat(), new KeyPointVector(), descriptors);
    return descriptors;
  }

  @Override
  public void close() {
    matcher.close();
    detector.close();
  }
}
