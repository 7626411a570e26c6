package dev.eigendex.bench.gallery;

import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.bench.FashionMnist;
import dev.eigendex.bench.PublicSets;
import dev.eigendex.bench.PythonPeer;
import dev.eigendex.bench.Race;
import dev.eigendex.bench.Score;
import dev.eigendex.bench.Suite;
import dev.eigendex.eigenspace.Projection;
import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.feature.GreyLevels;
import dev.eigendex.image.Masters;
import dev.eigendex.model.Example;
import dev.eigendex.model.Model;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * From unlabelled pictures in memory to their eigenspace. The peer starts from finished vectors.
 */
public final class LearnSuite implements Suite {
  @Override
  public String name() {
    return "learn";
  }

  @Override
  public String description() {
    return "Learning 95% of the variance of three sets, against scikit-learn's fastest solver";
  }

  @Override
  public Score run() throws IOException {
    double orl = race("ORL", masters("orl"));
    double coil = race("COIL-20", masters("coil20"));
    return new Score(
        Math.min(Math.min(orl, coil), race("Fashion-MNIST", FashionMnist.gallery())), null);
  }

  private static List<Pixels> masters(String set) {
    return PublicSets.read(set).stream()
        .map(item -> Masters.of(item.image(), Settings.Crop.NONE, 128).pixels())
        .toList();
  }

  private double race(String set, List<Pixels> pictures) throws IOException {
    Settings settings =
        FashionMnist.SETTINGS.withFrame(pictures.getFirst().width(), pictures.getFirst().height());
    List<Example> sample =
        pictures.stream()
            .limit(Model.sampleSize(settings))
            .map(picture -> new Example(picture, null))
            .toList();
    Model model = Model.learn(settings, sample, () -> {});
    float[][] vectors =
        pictures.stream().map(new GreyLevels(settings.frame())::of).toArray(float[][]::new);
    try (PythonPeer peer =
        new PythonPeer(
            "sklearn_pca.py",
            "scikit-learn",
            PythonPeer.save(name(), "vectors", vectors),
            vectors[0].length,
            model.components())) {
      Race race = new Race();
      var ours = race.add(set + ", Eigendex", 1, _ -> Model.learn(settings, sample, () -> {}));
      var theirs = race.add(set + ", " + peer.name(), 1, _ -> peer.turn());
      race.run(7);
      double ratio = theirs.micros() / ours.micros();
      System.out.printf(
          Locale.ROOT,
          "%.2f times the speed. %d components capture %.3f%% of the variance, where exact ones capture %.3f%%%n",
          ratio,
          model.components(),
          100
              * variance(
                  model.project(pictures).stream()
                      .map(Projection::coordinates)
                      .toArray(float[][]::new))
              / variance(vectors),
          100 * Double.parseDouble(peer.turn()));
      return ratio;
    }
  }

  private static double variance(float[][] rows) {
    float[] mean = Vectors.mean(rows, rows[0].length);
    return Arrays.stream(rows)
        .mapToDouble(row -> Math.pow(Vectors.distance(row, mean), 2))
        .average()
        .orElseThrow();
  }
}
