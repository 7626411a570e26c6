package dev.eigendex.cli.report;

import com.google.errorprone.annotations.FormatMethod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** A chart of one or two lines, as SVG for a {@link HtmlPage}. */
final class Chart {
  private static final int LEFT = 58;
  private static final int RIGHT = 348;
  private static final int TOP = 26;
  private static final int BOTTOM = 226;

  /** A line of up to this many points has each one marked. */
  private static final int MOST_MARKED = 20;

  private record Line(String name, double[] x, double[] y) {}

  private final String title;
  private final String across;
  private final String up;
  private final List<Line> lines = new ArrayList<>();
  private boolean logarithmicX;

  Chart(String title, String across, String up) {
    this.title = title;
    this.across = across;
    this.up = up;
  }

  String title() {
    return title;
  }

  Chart logarithmicX() {
    logarithmicX = true;
    return this;
  }

  /** Adds a line of at least one point. An empty name stays out of the legend. */
  Chart line(String name, double[] x, double[] y) {
    lines.add(new Line(name, x, y));
    return this;
  }

  String svg() {
    Axis xs = logarithmicX ? Axis.logarithmic(range(Line::x)) : Axis.linear(range(Line::x));
    Axis ys = Axis.linear(range(Line::y));
    var svg = new StringBuilder();
    svg.append(
        format("<svg viewBox='0 0 364 270' role='img' aria-label='%s'>", HtmlPage.escape(title)));
    for (double tick : xs.ticks()) {
      svg.append(format("<path d='M%.1f %dV%d' stroke='var(--rule)'/>", x(xs, tick), TOP, BOTTOM));
      svg.append(text(x(xs, tick), BOTTOM + 16, "middle", Axis.label(tick)));
    }
    for (double tick : ys.ticks()) {
      svg.append(format("<path d='M%d %.1fH%d' stroke='var(--rule)'/>", LEFT, y(ys, tick), RIGHT));
      svg.append(text(LEFT - 6, y(ys, tick) + 4, "end", Axis.label(tick)));
    }
    svg.append(text((LEFT + RIGHT) / 2.0, BOTTOM + 36, "middle", across));
    svg.append(
        format("<g transform='rotate(-90)'>%s</g>", text(-(TOP + BOTTOM) / 2.0, 12, "middle", up)));
    for (int i = 0; i < lines.size(); i++) {
      svg.append(draw(i, xs, ys));
    }
    return svg.append("</svg>").toString();
  }

  private String draw(int index, Axis xs, Axis ys) {
    Line line = lines.get(index);
    var points = new StringBuilder();
    var marks = new StringBuilder();
    for (int i = 0; i < line.x.length; i++) {
      points.append(format("%.1f,%.1f ", x(xs, line.x[i]), y(ys, line.y[i])));
      if (line.x.length <= MOST_MARKED) {
        marks.append(
            format("<circle cx='%.1f' cy='%.1f' r='3'/>", x(xs, line.x[i]), y(ys, line.y[i])));
      }
    }
    return format(
        "<g color='var(--line%d)' fill='currentColor'>%s%s"
            + "<polyline points='%s' fill='none' stroke='currentColor' stroke-width='2'/></g>",
        index,
        line.name.isEmpty() ? "" : text(LEFT + 130 * index, TOP - 10, "start", "● " + line.name),
        marks,
        points);
  }

  private DoubleSummaryStatistics range(Function<Line, double[]> values) {
    return lines.stream().map(values).flatMapToDouble(Arrays::stream).summaryStatistics();
  }

  private static double x(Axis axis, double value) {
    return LEFT + (RIGHT - LEFT) * axis.place(value);
  }

  private static double y(Axis axis, double value) {
    return BOTTOM - (BOTTOM - TOP) * axis.place(value);
  }

  private static String text(double x, double y, String anchor, String text) {
    return format(
        "<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>", x, y, anchor, HtmlPage.escape(text));
  }

  @FormatMethod
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
