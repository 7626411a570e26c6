package dev.eigendex.bench.search;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Speed against recall as SVG, in mid-tones on no background, so that it suits any page. */
final class Plot {
  record Dot(double recall, double perSecond) {}

  record Panel(String title, List<Dot> eigendex, List<Dot> lucene) {}

  private static final String INK = "#7a828c";
  private static final String BLUE = "#2f81f7";
  private static final String ORANGE = "#d9730d";

  private static final int PANEL = 420;
  private static final int LEFT = 76;
  private static final int RIGHT = 396;
  private static final int TOP = 40;
  private static final int BOTTOM = 280;

  private static final double LEAST_RECALL = 0.9;
  private static final int[] SPEEDS = {200, 1000, 5000, 20_000, 100_000};

  private final StringBuilder svg = new StringBuilder();

  private Plot() {}

  static String svg(List<Panel> panels) {
    Plot plot = new Plot();
    plot.add(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d 330' width='%<d' fill='%s'"
            + " font-family='sans-serif' font-size='13' text-anchor='middle'>",
        PANEL * panels.size(), INK);
    plot.add("<title>Searches a second against recall, for Eigendex and Lucene HNSW</title>");
    for (int i = 0; i < panels.size(); i++) {
      plot.add("<g transform='translate(%d)'>", i * PANEL);
      plot.axes(panels.get(i).title());
      plot.curve("Lucene HNSW", ORANGE, panels.get(i).lucene(), 28);
      plot.curve("Eigendex", BLUE, panels.get(i).eigendex(), -10);
      plot.add("</g>");
    }
    plot.add("</svg>");
    return plot.svg.toString();
  }

  private void axes(String title) {
    int middle = (LEFT + RIGHT) / 2;
    add("<text x='%d' y='22' font-size='15' font-weight='bold'>%s</text>", middle, title);
    add("<text x='%d' y='%d'>Recall of the top 10</text>", middle, BOTTOM + 42);
    add(
        "<text transform='translate(16 %d) rotate(-90)'>Searches a second, one thread</text>",
        (TOP + BOTTOM) / 2);
    for (int speed : SPEEDS) {
      add("<path d='M%d %.1fH%d' stroke='%s' opacity='.3'/>", LEFT, y(speed), RIGHT, INK);
      add("<text x='%d' y='%.1f' text-anchor='end'>%,d</text>", LEFT - 6, y(speed) + 4, speed);
    }
    for (int percent = 100; percent >= Math.round(100 * LEAST_RECALL); percent -= 2) {
      double recall = percent / 100.0;
      add("<path d='M%.1f %dV%d' stroke='%s' opacity='.3'/>", x(recall), TOP, BOTTOM, INK);
      add("<text x='%.1f' y='%d'>%.2f</text>", x(recall), BOTTOM + 20, recall);
    }
  }

  /** The name stands {@code drop} below the first dot. */
  private void curve(String name, String colour, List<Dot> measured, int drop) {
    List<Dot> dots =
        measured.stream()
            .filter(dot -> dot.recall() >= LEAST_RECALL)
            .sorted(Comparator.comparingDouble(Dot::recall))
            .toList();
    String line =
        dots.stream()
            .map(
                dot -> String.format(Locale.ROOT, "%.1f,%.1f", x(dot.recall()), y(dot.perSecond())))
            .collect(Collectors.joining(" "));
    add("<g fill='%s'>", colour);
    add("<polyline points='%s' fill='none' stroke='%s' stroke-width='2'/>", line, colour);
    for (Dot dot : dots) {
      add("<circle cx='%.1f' cy='%.1f' r='3.5'/>", x(dot.recall()), y(dot.perSecond()));
    }
    add(
        "<text x='%.1f' y='%.1f' font-weight='bold' text-anchor='start'>%s</text></g>",
        x(dots.getFirst().recall()), y(dots.getFirst().perSecond()) + drop, name);
  }

  private static double x(double recall) {
    return LEFT + (RIGHT - LEFT) * (recall - LEAST_RECALL) / (1 - LEAST_RECALL);
  }

  private static double y(double perSecond) {
    double range = Math.log((double) SPEEDS[SPEEDS.length - 1] / SPEEDS[0]);
    return BOTTOM - (BOTTOM - TOP) * Math.log(perSecond / SPEEDS[0]) / range;
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void add(String format, Object... arguments) {
    svg.append(String.format(Locale.ROOT, format, arguments)).append('\n');
  }
}
