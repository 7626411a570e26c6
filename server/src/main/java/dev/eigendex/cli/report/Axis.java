package dev.eigendex.cli.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.LongStream;

/** A range of values between round numbers, with ticks from {@code first} to {@code last} steps. */
record Axis(long first, long last, double step, boolean logarithmic) {
  private static final int MOST_STEPS = 6;

  static Axis linear(DoubleSummaryStatistics values) {
    double span = values.getMax() - values.getMin();
    double rough = (span > 1e-9 ? span : Math.max(1e-3, values.getMax() / 10)) / MOST_STEPS;
    double power = Math.pow(10, Math.floor(Math.log10(rough)));
    double step =
        power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
    return between(values.getMin() / step, values.getMax() / step, step, false);
  }

  /** For positive values. */
  static Axis logarithmic(DoubleSummaryStatistics values) {
    return between(Math.log10(values.getMin()), Math.log10(values.getMax()), 1, true);
  }

  private static Axis between(double from, double to, double step, boolean logarithmic) {
    long last = (long) Math.ceil(to - 1e-9);
    return new Axis(Math.min(last - 1, (long) Math.floor(from + 1e-9)), last, step, logarithmic);
  }

  /** Where a value lies, from 0 to 1. */
  double place(double value) {
    return ((logarithmic ? Math.log10(value) : value / step) - first) / (last - first);
  }

  List<Double> ticks() {
    return LongStream.rangeClosed(first, last)
        .mapToObj(tick -> logarithmic ? Math.pow(10, (double) tick) : tick * step)
        .toList();
  }

  static String label(double tick) {
    return new BigDecimal(tick, new MathContext(6)).stripTrailingZeros().toPlainString();
  }
}
