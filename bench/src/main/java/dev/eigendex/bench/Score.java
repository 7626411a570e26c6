package dev.eigendex.bench;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a suite comes to.
 *
 * @param ratio the baseline's time over the product's, so above 1 when the product is faster
 * @param recall the share of the true nearest that was found, if the suite searches
 */
public record Score(double ratio, @Nullable Double recall) {
  String json() {
    return String.format(Locale.ROOT, "{\"ratio\": %.2f", ratio)
        + (recall == null ? "}" : ", \"recall\": " + recall + "}");
  }

  String text() {
    return String.format(Locale.ROOT, "%.2f times the baseline's speed", ratio)
        + (recall == null ? "" : ", at recall " + recall);
  }
}
