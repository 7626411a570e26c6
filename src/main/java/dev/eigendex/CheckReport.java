package dev.eigendex;

import java.util.List;

/**
 * What {@link Gallery#check} found.
 *
 * @param problems each names the entry or file at fault
 */
public record CheckReport(int images, long generation, List<String> problems) {
  public boolean ok() {
    return problems.isEmpty();
  }
}
