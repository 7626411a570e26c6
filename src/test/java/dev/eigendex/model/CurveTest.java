package dev.eigendex.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class CurveTest {
  @Test
  void findsAnglesAllRoundAnUnevenTurn() {
    List<Curve.View> views = views(10, 40, 60, 100, 130, 170, 200, 220, 250, 290, 320, -15);
    for (int degrees = 0; degrees < 360; degrees++) {
      double pose = Curve.pose(views, at(degrees));
      assertThat(pose).isGreaterThanOrEqualTo(0).isLessThan(360);
      assertThat(Math.IEEEremainder(pose - degrees, 360)).isCloseTo(0, within(0.5));
    }
  }

  @Test
  void anArcIsNotClosed() {
    assertThat(Curve.pose(views(-30, 0, 30), at(170))).isEqualTo(30);
    assertThat(Curve.pose(views(-30, 0, 30), at(350))).isCloseTo(350, within(1.0));
  }

  @Test
  void aStoredViewHasItsOwnAngle() {
    assertThat(Curve.pose(views(370), at(200))).isEqualTo(10);
    assertThat(Curve.pose(views(0, 360, 90, 90, 180), at(90))).isEqualTo(90);
  }

  private static List<Curve.View> views(double... angles) {
    return Arrays.stream(angles).mapToObj(degrees -> new Curve.View(degrees, at(degrees))).toList();
  }

  private static float[] at(double degrees) {
    return new float[] {
      (float) Math.cos(Math.toRadians(degrees)), (float) Math.sin(Math.toRadians(degrees))
    };
  }
}
