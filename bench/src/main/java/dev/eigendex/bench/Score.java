package dev.eigendex.bench;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a suite comes to.
 *
 * @param ratio the baseline's time or errors over the product's, so above 1 when the product wins
 * @param recall the share of the true nearest that was found, if the suite searches
 * @param meaning the words that follow the ratio
 */
public record Score(double ratio, @Nullable Double recall, String meaning) {
  public Score(double ratio, @Nullable Double recall) {
    this(ratio, recall, "times the baseline's speed");
  }

  String json() {
    return String.format(Locale.ROOT, "{\"ratio\": %.2f", ratio)
        + (recall == null ? "}" : ", \"recall\": " + recall + "}");
  }

  String text() {
    return String.format(Locale.ROOT, "%.2f %s", ratio, meaning)
        + (recall == null ? "" : ", at recall " + recall);
  }
}
