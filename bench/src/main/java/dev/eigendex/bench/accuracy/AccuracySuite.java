package dev.eigendex.bench.accuracy;

import dev.eigendex.bench.Score;
import dev.eigendex.bench.Suite;
import java.util.List;
import java.util.function.Consumer;

/** Recognition through the library, each figure beside its target. Settings are the defaults. */
public final class AccuracySuite implements Suite {
  /** A group of rows, which can also run alone. */
  private record Group(String name, String description, Consumer<Sheet> rows) implements Suite {
    @Override
    public Score run() {
      var sheet = new Sheet();
      rows.accept(sheet);
      return sheet.score();
    }
  }

  private static final List<Group> GROUPS =
      List.of(
          new Group("objects", "Objects on a table, alone and several", ObjectRows::print),
          new Group("strangers", "Faces and turntable views among strangers", StrangerRows::print),
          new Group("faces", "Several faces in a frame, and loose boxes", FaceRows::print),
          new Group("untidy", "A doubled label, a burst and wrong labels", UntidyRows::print),
          new Group("pose", "Turntable pose, with and without the crop", PoseRows::print),
          new Group("foreign", "Pictures of another kind", ForeignRows::print),
          new Group("pasted", "Subjects at any place and scale on a canvas", PastedRows::print),
          new Group("sift", "The time of a search, against OpenCV's SIFT", SiftRows::print));

  /** The parts of this suite, but for the rank-1 rows that give its score. */
  public static List<Suite> groups() {
    return List.copyOf(GROUPS);
  }

  @Override
  public String name() {
    return "accuracy";
  }

  @Override
  public String description() {
    return "Rank-1 against OpenCV's recognisers, and then each of the suites below";
  }

  @Override
  public Score run() {
    var sheet = new Sheet();
    double errorRatio = RankRows.print(sheet);
    GROUPS.forEach(group -> group.rows.accept(sheet));
    System.out.println(sheet.summary());
    return new Score(errorRatio, null, "times fewer errors than OpenCV's best on each split");
  }
}
