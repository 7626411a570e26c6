package dev.eigendex;

import java.util.List;

/**
 * A picture rebuilt from ever more {@linkplain Eigenimages eigenimages}.
 *
 * @param frame the picture as the gallery sees it
 */
public record Reconstruction(Pixels frame, List<Step> steps, long generation) {
  /**
   * The picture from its leading components.
   *
   * @param error the squared distance from the frame, whose own squared length is 1
   * @param compression pixels in the frame for each component kept
   */
  public record Step(int components, Pixels picture, double error, double compression) {}
}
