package dev.eigendex.bench.accuracy;

import dev.eigendex.Enrollment;
import dev.eigendex.Gallery;
import dev.eigendex.Outcome;
import dev.eigendex.bench.PublicSets;
import dev.eigendex.bench.Race;
import dev.eigendex.bench.Score;
import dev.eigendex.bench.Suite;
import dev.eigendex.bench.server.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import org.bytedeco.opencv.opencv_core.Mat;
import org.bytedeco.opencv.opencv_core.MatVector;
import org.bytedeco.opencv.opencv_face.EigenFaceRecognizer;

/** From the bytes of files to answers, with each side's defaults. */
public final class OpenCvSuite implements Suite {
  @Override
  public String name() {
    return "opencv";
  }

  @Override
  public String description() {
    return "Training and searching coil20-36, against OpenCV's EigenFaceRecognizer";
  }

  @Override
  public Score run() throws IOException {
    List<Enrollment> enrolled = PublicSets.enrolled("coil20-36");
    List<Enrollment> probes = PublicSets.probes("coil20-36");
    OpenCv.load();
    Race training = new Race();
    var ourTraining = training.add("Eigendex, training", 1, _ -> train(enrolled));
    training.run(3);

    try (EigenFaceRecognizer peer = EigenFaceRecognizer.create();
        Scratch scratch = Scratch.empty();
        Gallery gallery = Gallery.open(scratch.data())) {
      long start = System.nanoTime();
      peer.train(
          new MatVector(enrolled.stream().map(OpenCv::decode).toArray(Mat[]::new)),
          OpenCv.labels(enrolled));
      double trainingRatio = (System.nanoTime() - start) / 1e3 / ourTraining.micros();

      gallery.enroll(enrolled).forEach(Outcome::get);
      var _ = gallery.learn().await();
      Race searching = new Race();
      var ours =
          searching.add(
              "Eigendex, a search",
              240,
              i -> gallery.search(probes.get(i % probes.size()).image(), 1));
      var theirs =
          searching.add(
              "OpenCV, a search",
              20,
              i -> peer.predict_label(OpenCv.decode(probes.get(i % probes.size()))));
      searching.run(5);
      double searchRatio = theirs.micros() / ours.micros();
      System.out.printf(
          Locale.ROOT,
          "Training is %.1f times as fast, and searching %.1f times%n",
          trainingRatio,
          searchRatio);
      return new Score(Math.min(trainingRatio, searchRatio), null);
    }
  }

  private static long train(List<Enrollment> enrolled) {
    try (Scratch scratch = Scratch.empty();
        Gallery gallery = Gallery.open(scratch.data())) {
      gallery.enroll(enrolled).forEach(Outcome::get);
      return gallery.learn().await();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
