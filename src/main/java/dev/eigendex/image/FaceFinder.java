package dev.eigendex.image;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Pixels;
import dev.eigendex.image.HaarDetector.Cascade;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds faces and their eyes. One hit of a Haar detector is off by several pixels and knows no
 * tilt, so each estimate here is the mean of many hits, at several tilts.
 */
final class FaceFinder {
  private static final Optional<HaarDetector> DETECTOR =
      ServiceLoader.load(HaarDetector.class, HaarDetector.class.getClassLoader()).findFirst();

  private static final int OVERVIEW_SIDE = 480;
  private static final int DETECTOR_SIDE = 20;
  private static final int MOST_MARGIN = 160;

  // The detector's square, in eye distances: its side, and how far its centre is below the eyes.
  private static final double SQUARE = 2.5;
  private static final double SQUARE_DROP = 0.28;

  /** How far an eye lies below the centre of its detector's square, which takes in the brow. */
  private static final double EYE_DROP = 0.1;

  /** Hits that make a place worth a closer look, and hits of that look that make it a face. */
  private static final int LEAST_VOTES = 2;

  private static final int LEAST_CLOSE_VOTES = 20;

  /**
   * Hits that leave no doubt which way up a face is, when none, one or both of its eyes are seen.
   * Part of a turned face can pass for an upright one, but seldom has eyes.
   */
  private static final int[] CLEAR_VOTES = {100, 50, 30};

  /** Candidates that may fail the closer look before the search stops. */
  private static final int MOST_FALSE_LEADS = 32;

  private FaceFinder() {}

  /** Returns the faces, largest first, by their outlines alone. */
  static List<HeadPose> faces(PixelSource picture) {
    Patch overview = Patch.of(picture, picture.bounds(), OVERVIEW_SIDE).grey();
    List<List<HeadPose>> faces = votesByFace(overview, 0);
    if (!isClear(overview, clearest(faces))) {
      faces = inClearestTurn(overview, faces);
    }
    // A large thing that is only faintly like a face must not win over a clear one.
    int clearest = clearest(faces).size();
    return faces.stream()
        .filter(face -> face.size() >= clearest / 4)
        .map(FaceFinder::mean)
        .sorted(Comparator.comparingDouble(HeadPose::apart).reversed())
        .toList();
  }

  private static boolean isClear(Patch overview, List<HeadPose> votes) {
    return votes.size() >= CLEAR_VOTES[0]
        || (!votes.isEmpty() && votes.size() >= CLEAR_VOTES[eyesSeen(overview, mean(votes))]);
  }

  private static int eyesSeen(Patch overview, HeadPose face) {
    Patch patch = overview.coarsened(eyesWindow(face));
    return (eyeHits(patch, face, Cascade.LEFT_EYE, -0.5).isEmpty() ? 0 : 1)
        + (eyeHits(patch, face, Cascade.RIGHT_EYE, 0.5).isEmpty() ? 0 : 1);
  }

  /** Also looks sideways and upside down. If a faint face there is clearest, none is trusted. */
  private static List<List<HeadPose>> inClearestTurn(Patch overview, List<List<HeadPose>> upright) {
    List<List<HeadPose>> turned =
        IntStream.rangeClosed(1, 3)
            .mapToObj(quarterTurns -> votesByFace(overview, quarterTurns))
            .max(Comparator.comparingInt(faces -> clearest(faces).size()))
            .orElseThrow();
    if (clearest(turned).size() <= clearest(upright).size()) {
      return upright;
    }
    return isClear(overview, clearest(turned)) ? turned : List.of();
  }

  private static List<HeadPose> clearest(List<List<HeadPose>> faces) {
    return faces.stream().max(Comparator.comparingInt(List::size)).orElse(List.of());
  }

  /** The hits on each face that is turned by about so many right angles. */
  private static List<List<HeadPose>> votesByFace(Patch overview, int quarterTurns) {
    List<HeadPose> hits =
        atTilts(
            20,
            20,
            tilt ->
                hits(
                    overview,
                    whole(overview, quarterTurns, tilt),
                    DETECTOR_SIDE,
                    Integer.MAX_VALUE,
                    1.15));
    List<List<HeadPose>> faces = new ArrayList<>();
    var votes = new DetectionGroups(hits);
    for (int falseLeads = 0; falseLeads < MOST_FALSE_LEADS; ) {
      List<HeadPose> group = votes.takeLargestGroup();
      if (group.size() < LEAST_VOTES) {
        break;
      }
      HeadPose rough = mean(group);
      List<HeadPose> closer = lookCloser(overview, rough);
      if (closer.size() >= LEAST_CLOSE_VOTES) {
        faces.add(closer);
        votes.discard(vote -> overlap(vote, rough));
      } else {
        falseLeads++;
      }
    }
    return faces;
  }

  /** The overview with a margin, since the detector's square is wider than a tight portrait. */
  private static Window whole(Patch overview, int quarterTurns, double tilt) {
    Area area = overview.area();
    boolean sideways = quarterTurns % 2 != 0;
    int width = sideways ? overview.pixels().height() : overview.pixels().width();
    int height = sideways ? overview.pixels().width() : overview.pixels().height();
    double cos = Math.cos(tilt);
    double sin = Math.abs(Math.sin(tilt));
    double margin = Math.min(MOST_MARGIN, 0.7 * Math.min(width, height));
    return new Window(
        new Vector2(area.centreX(), area.centreY()),
        overview.step(),
        quarterTurns * Math.PI / 2 + tilt,
        (int) Math.max(width + margin, width * cos + height * sin),
        (int) Math.max(height + margin, height * cos + width * sin));
  }

  /** The hits near a guess, at every few degrees of tilt around it. */
  private static List<HeadPose> lookCloser(Patch overview, HeadPose rough) {
    int square = 40;
    var window = new Window(rough.at(0, SQUARE_DROP), SQUARE * rough.apart() / square, 0, 64, 64);
    Patch patch = overview.coarsened(window);
    List<HeadPose> votes =
        atTilts(
            30,
            5,
            tilt ->
                hits(
                    patch,
                    window.tilted(rough.tilt() + tilt),
                    square * 3 / 4,
                    square * 4 / 3,
                    1.08));
    votes.removeIf(vote -> !vote.agreesWith(rough));
    return votes;
  }

  /** Looks at every few degrees to either side, in parallel, and returns the hits in order. */
  private static List<HeadPose> atTilts(
      int mostDegrees, int step, DoubleFunction<List<HeadPose>> look) {
    return IntStream.rangeClosed(-mostDegrees / step, mostDegrees / step)
        .parallel()
        .mapToObj(i -> look.apply(Math.toRadians(i * step)))
        .flatMap(List::stream)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** Moves a face's eyes to where the eye detectors see them. Closed or hidden eyes stay put. */
  static HeadPose withEyes(PixelSource picture, HeadPose face) {
    Patch patch = eyesWindow(face).patch(picture).grey();
    return HeadPose.ofEyes(
        eye(patch, face, Cascade.LEFT_EYE, -0.5), eye(patch, face, Cascade.RIGHT_EYE, 0.5));
  }

  private static Window eyesWindow(HeadPose face) {
    return new Window(face.between(), face.apart() / 48, 0, 96, 48);
  }

  private static Vector2 eye(Patch patch, HeadPose face, Cascade cascade, double side) {
    List<Vector2> hits = eyeHits(patch, face, cascade, side);
    return hits.stream().reduce(face.at(side, 0), Vector2::plus).times(1.0 / (hits.size() + 1));
  }

  private static List<Vector2> eyeHits(Patch patch, HeadPose face, Cascade cascade, double side) {
    Vector2 guess = face.at(side, 0);
    var window = new Window(guess, face.apart() / 48, face.tilt(), 52, 52);
    return detect(cascade, patch.render(window), 20, 40, 1.08).stream()
        .map(hit -> window.inPicture(hit.centreX(), hit.centreY() + EYE_DROP * hit.height()))
        .filter(centre -> centre.minus(guess).length() < 0.25 * face.apart())
        .toList();
  }

  private static List<HeadPose> hits(
      Patch patch, Window window, int least, int most, double ratio) {
    List<HeadPose> heads = new ArrayList<>();
    for (Area hit : detect(Cascade.FRONTAL_FACE, patch.render(window), least, most, ratio)) {
      double apart = hit.width() / SQUARE;
      Vector2 between = window.inPicture(hit.centreX(), hit.centreY() - SQUARE_DROP * apart);
      heads.add(new HeadPose(between, apart * window.step(), window.tilt()));
    }
    return heads;
  }

  private static List<Area> detect(
      Cascade cascade, Pixels grey, int least, int most, double ratio) {
    if (DETECTOR.isEmpty()) {
      throw new EigendexException(
          Reason.MISSING_DEPENDENCY,
          "finding faces needs dev.eigendex:eigendex-opencv; without it, give the eyes or a box");
    }
    return DETECTOR.get().detect(cascade, grey, least, most, ratio).stream()
        .map(hit -> new Area(hit.x(), hit.y(), hit.width(), hit.height()))
        .toList();
  }

  private static boolean overlap(HeadPose a, HeadPose b) {
    Vector2 gap = a.at(0, SQUARE_DROP).minus(b.at(0, SQUARE_DROP));
    return gap.length() < SQUARE / 2 * Math.max(a.apart(), b.apart());
  }

  private static HeadPose mean(List<HeadPose> heads) {
    Vector2 between = new Vector2(0, 0);
    double apart = 0;
    double tilt = 0;
    for (HeadPose head : heads) {
      between = between.plus(head.between());
      apart += head.apart();
      tilt += head.tilt();
    }
    return new HeadPose(
        between.times(1.0 / heads.size()), apart / heads.size(), tilt / heads.size());
  }
}
