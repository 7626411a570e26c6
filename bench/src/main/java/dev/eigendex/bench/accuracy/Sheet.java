package dev.eigendex.bench.accuracy;

import static dev.eigendex.cli.output.Text.decimal;

import dev.eigendex.bench.Score;

/** Prints figures beside their targets as they come, and counts the targets that are met. */
final class Sheet {
  /** The percentage of strangers that any row may accept. */
  private static final double MOST_STRANGERS = 2.5;

  private int targets;
  private int met;

  Sheet() {
    print("Measure", "Result", "Target", "", "Of");
  }

  /** Starts a row with the named and the strangers accepted. */
  void named(String work, Counts counts, double leastPercent) {
    atLeast(work + ": named", counts.named(), leastPercent);
    strangers(work, counts);
  }

  /** The same, where the named have no target. */
  void named(String work, Counts counts) {
    rate(work + ": named", counts.named());
    strangers(work, counts);
  }

  private void strangers(String work, Counts counts) {
    atMost(work + ": strangers accepted", counts.accepted(), MOST_STRANGERS);
  }

  void rate(String measure, Rate rate) {
    print(measure, percent(rate.percent()), "", "", rate.toString());
  }

  void atLeast(String measure, Rate rate, double percent) {
    judge(
        measure,
        percent(rate.percent()),
        ">= " + percent(percent),
        rate.percent() >= percent,
        rate.toString());
  }

  void atMost(String measure, Rate rate, double percent) {
    judge(
        measure,
        percent(rate.percent()),
        "<= " + percent(percent),
        rate.percent() <= percent,
        rate.toString());
  }

  void atMost(String measure, double value, double most) {
    judge(measure, decimal(value, 3), "<= " + decimal(most, 3), value <= most, "");
  }

  String summary() {
    return met + " of " + targets + " targets are met";
  }

  Score score() {
    return new Score((double) met / targets, null, "is the share of the targets that are met");
  }

  private void judge(String measure, String result, String target, boolean reached, String counts) {
    targets++;
    met += reached ? 1 : 0;
    print(measure, result, target, reached ? "met" : "MISSED", counts);
  }

  private static String percent(double percent) {
    return decimal(percent, 1) + "%";
  }

  private static void print(
      String measure, String result, String target, String mark, String counts) {
    System.out.println(
        "%-62s %7s %9s  %-6s %s".formatted(measure, result, target, mark, counts).stripTrailing());
  }
}
