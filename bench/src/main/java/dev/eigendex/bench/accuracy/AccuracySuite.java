package dev.eigendex.bench.accuracy;

import static dev.eigendex.Settings.DEFAULTS;
import static dev.eigendex.bench.PublicSets.enrolled;
import static dev.eigendex.bench.PublicSets.probes;
import static dev.eigendex.cli.output.Text.decimal;
import static java.util.Objects.requireNonNull;

import dev.eigendex.Enrollment;
import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.Settings.Crop;
import dev.eigendex.bench.PublicSets;
import dev.eigendex.bench.Score;
import dev.eigendex.bench.Suite;
import dev.eigendex.eval.Canvas;
import dev.eigendex.eval.Evaluation;
import dev.eigendex.eval.Evaluation.Verdicts;
import dev.eigendex.eval.Sample;
import dev.eigendex.eval.Split;
import dev.eigendex.eval.Watcher;
import dev.eigendex.image.Masters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Recognition, verdicts, pose and crops, each beside its target. Settings are the defaults. */
public final class AccuracySuite implements Suite {
  private record Target(String split, double rank1) {}

  private static final List<Target> TARGETS =
      List.of(
          new Target("orl-5", 98),
          new Target("orl-2", 93),
          new Target("orl-1", 86),
          new Target("coil20-8", 98),
          new Target("coil30-4", 90),
          new Target("yaleb-light", 89));

  @Override
  public String name() {
    return "accuracy";
  }

  @Override
  public String description() {
    return "Rank-1 against OpenCV's recognisers, and verdicts, pose and crops";
  }

  @Override
  public Score run() {
    print("Measure", "Result", "Target", "", "OpenCV Eigen / Fisher / LBPH");
    double errorRatio = closedSets();
    openSets();
    foreignPictures();
    double pose = requireNonNull(evaluate("coil20-36", DEFAULTS).poseError());
    print("coil20-36: mean pose error, degrees", decimal(pose, 2), "<= 1.00", mark(pose <= 1), "");
    crops();
    return new Score(errorRatio, null, "times fewer errors than OpenCV's best on each split");
  }

  /** Returns OpenCV's best error rates over the product's, each summed over the splits. */
  private static double closedSets() {
    double ours = 0;
    double theirs = 0;
    for (Target target : TARGETS) {
      double rank1 = rank1(evaluate(target.split, DEFAULTS));
      double[] peers = OpenCv.rank1(enrolled(target.split), probes(target.split));
      ours += 1 - rank1;
      theirs += 1 - Arrays.stream(peers).max().orElseThrow();
      atLeast(
          target.split + ": rank-1",
          rank1,
          target.rank1,
          String.join(
              " / ", Arrays.stream(peers).mapToObj(rate -> decimal(100 * rate, 1)).toList()));
    }
    Settings lighting = DEFAULTS.withFeatures(Settings.Features.LIGHTING);
    atLeast(
        "yaleb-light, --features lighting: rank-1",
        rank1(evaluate("yaleb-light", lighting)),
        97,
        "");
    return theirs / ours;
  }

  private static void openSets() {
    // The four splits are of one size, so the mean of their rates is the pooled rate.
    List<Evaluation> results =
        IntStream.rangeClosed(1, 4).mapToObj(i -> evaluate("orl-open" + i, DEFAULTS)).toList();
    double known = results.stream().mapToDouble(r -> requireNonNull(r.acceptedKnown())).sum();
    double strangers =
        results.stream().mapToDouble(r -> requireNonNull(r.acceptedStrangers())).sum();
    atLeast("orl-open1 to 4: known faces accepted", known / results.size(), 90, "");
    atMost("orl-open1 to 4: strangers accepted", strangers / results.size(), 2.5);
  }

  private static void foreignPictures() {
    List<Enrollment> objects = new ArrayList<>(PublicSets.read("coil20"));
    objects.addAll(PublicSets.read("coil100"));
    var random = new SplittableRandom(1);
    List<Enrollment> noise = Stream.generate(() -> noise(random)).limit(200).toList();
    List<Enrollment> faces = enrolled("orl-5");
    atLeast(
        "orl-5: COIL pictures foreign",
        foreign(evaluate(faces, objects, DEFAULTS).strangers()),
        99,
        "");
    atLeast("orl-5: noise foreign", foreign(evaluate(faces, noise, DEFAULTS).strangers()), 99, "");
    atMost("orl-5: its own probes foreign", foreign(evaluate("orl-5", DEFAULTS).known()), 2);
  }

  private static void crops() {
    double plain = 100 * rank1(evaluate("coil20-8", DEFAULTS));
    Settings object = DEFAULTS.withCrop(Crop.OBJECT);
    Settings face = DEFAULTS.withCrop(Crop.FACE);
    for (boolean black : new boolean[] {true, false}) {
      String canvas = black ? "pasted on black" : "pasted on any grey";
      atLeast(
          "coil20-8 " + canvas + ", --crop object: rank-1",
          rank1(evaluate(enrolled("coil20-8"), pasted(probes("coil20-8"), black, 0), object)),
          plain - 3,
          "");
      atLeast(
          "orl-5 " + canvas + ", --crop face: rank-1",
          rank1(evaluate(enrolled("orl-5"), pasted(probes("orl-5"), black, 15), face)),
          90,
          "");
    }
  }

  private static List<Enrollment> pasted(List<Enrollment> probes, boolean black, double tilt) {
    var random = new SplittableRandom(1);
    List<Enrollment> pasted = new ArrayList<>();
    for (Enrollment probe : probes) {
      Pixels whole = Masters.of(probe.image(), Crop.NONE, 128).pixels();
      pasted.add(
          Enrollment.of(
              probe.label(), Canvas.scatter(whole, black ? 0 : random.nextInt(256), tilt, random)));
    }
    return pasted;
  }

  private static Enrollment noise(SplittableRandom random) {
    byte[] samples = new byte[92 * 112];
    random.nextBytes(samples);
    return Enrollment.of(null, new Pixels(92, 112, 1, samples));
  }

  private static Evaluation evaluate(String split, Settings settings) {
    return evaluate(enrolled(split), probes(split), settings);
  }

  private static Evaluation evaluate(
      List<Enrollment> enrolled, List<Enrollment> probes, Settings settings) {
    var split = new Split(samples(enrolled, settings), samples(probes, settings));
    return Evaluation.of(split, settings, Watcher.NONE);
  }

  private static List<Sample> samples(List<Enrollment> pictures, Settings settings) {
    return pictures.parallelStream().map(picture -> Sample.of(picture, settings)).toList();
  }

  private static double rank1(Evaluation result) {
    return requireNonNull(result.rank1());
  }

  private static double foreign(Verdicts verdicts) {
    return (double) verdicts.foreign() / verdicts.total();
  }

  private static void atLeast(String measure, double rate, double percent, String peers) {
    print(
        measure,
        decimal(100 * rate, 1) + "%",
        ">= " + decimal(percent, 1) + "%",
        mark(rate >= percent / 100),
        peers);
  }

  private static void atMost(String measure, double rate, double percent) {
    print(
        measure,
        decimal(100 * rate, 1) + "%",
        "<= " + decimal(percent, 1) + "%",
        mark(rate <= percent / 100),
        "");
  }

  private static String mark(boolean met) {
    return met ? "met" : "MISSED";
  }

  private static void print(
      String measure, String result, String target, String mark, String peers) {
    System.out.println(
        "%-54s %9s %9s  %-6s %s".formatted(measure, result, target, mark, peers).stripTrailing());
  }
}
