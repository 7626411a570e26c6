package dev.eigendex.bench.accuracy;

import dev.eigendex.Enrollment;
import dev.eigendex.Image;
import dev.eigendex.Pixels;
import dev.eigendex.Settings.Crop;
import dev.eigendex.bench.Missing;
import dev.eigendex.image.Masters;
import java.util.List;
import java.util.stream.Stream;
import org.bytedeco.openblas.global.openblas_nolapack;
import org.bytedeco.opencv.global.opencv_core;
import org.bytedeco.opencv.global.opencv_imgcodecs;
import org.bytedeco.opencv.global.opencv_imgproc;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.MatVector;
import org.bytedeco.opencv.opencv_face.EigenFaceRecognizer;
import org.bytedeco.opencv.opencv_face.FaceRecognizer;
import org.bytedeco.opencv.opencv_face.FisherFaceRecognizer;
import org.bytedeco.opencv.opencv_face.LBPHFaceRecognizer;

/** The peer: OpenCV's three recognisers with their defaults. */
final class OpenCv {
  private OpenCv() {}

  /** The rank-1 rates of Eigenfaces, Fisherfaces and LBPH. */
  static double[] rank1(List<Enrollment> enrolled, List<Enrollment> probes) {
    load();
    List<String> names = names(enrolled);
    var pictures = new MatVector(enrolled.stream().map(OpenCv::grey).toArray(Mat[]::new));
    Mat labels = labels(enrolled);
    return Stream.<FaceRecognizer>of(
            EigenFaceRecognizer.create(),
            FisherFaceRecognizer.create(),
            LBPHFaceRecognizer.create())
        .mapToDouble(
            recogniser -> {
              try (recogniser) {
                recogniser.train(pictures, labels);
                long right =
                    probes.parallelStream()
                        .filter(
                            probe ->
                                recogniser.predict_label(grey(probe))
                                    == names.indexOf(label(probe)))
                        .count();
                return (double) right / probes.size();
              }
            })
        .toArray();
  }

  static Mat decode(Enrollment file) {
    return opencv_imgcodecs.imdecode(
        new Mat(((Image.Encoded) file.image()).bytes()), opencv_imgcodecs.IMREAD_GRAYSCALE);
  }

  static Mat labels(List<Enrollment> enrolled) {
    List<String> names = names(enrolled);
    return new Mat(enrolled.stream().mapToInt(e -> names.indexOf(label(e))).toArray());
  }

  private static List<String> names(List<Enrollment> enrolled) {
    return enrolled.stream().map(OpenCv::label).distinct().toList();
  }

  static void load() {
    try {
      // Threaded OpenBLAS overflows the stack of a Java thread.
      openblas_nolapack.blas_set_num_threads(1);
      EigenFaceRecognizer.create().close();
    } catch (LinkageError e) {
      throw new Missing(
          "OpenCV's recognisers did not load; on Linux they need GTK 2 (libgtk2.0-0)");
    }
  }

  private static String label(Enrollment picture) {
    return String.valueOf(picture.label());
  }

  private static Mat grey(Enrollment picture) {
    Pixels pixels = Pictures.pixels(picture);
    int side = Math.max(pixels.width(), pixels.height());
    if (side > 128) {
      // LBPH does far better on the Yale faces at half size.
      pixels = Masters.of(pixels, Crop.NONE, side / 2).pixels();
    }
    var image = new Mat(pixels.height(), pixels.width(), opencv_core.CV_8UC(pixels.channels()));
    image.data().put(pixels.samples());
    if (pixels.channels() == 3) {
      opencv_imgproc.cvtColor(image, image, opencv_imgproc.COLOR_RGB2GRAY);
    }
    return image;
  }
}
