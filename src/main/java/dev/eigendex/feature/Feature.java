package dev.eigendex.feature;

/** One kind of evidence about a picture's subject. None changes with the picture's gain. */
public enum Feature {
  /** Coarse edges, in cells that are wide because subjects mostly turn from side to side. */
  SHAPE(Hog.DIRECTIONS * Feature.ROW),

  /** Fine edges after shading is taken out, in the manner of Tan and Triggs. */
  LIGHTING(Hog.DIRECTIONS * 12 * 12),

  /** The outline and edges of an object on black, at any angle. */
  HARMONICS(CircularHarmonics.LENGTH),

  /** The amount of each colour. */
  COLOUR(ColourHistogram.BINS),

  /** The amount of each grey, which stands in for colour among grey objects. */
  TONE(ColourHistogram.BINS);

  /** Every length is a multiple of this, so that the VKLT can take the vectors as one matrix. */
  static final int ROW = 36;

  private final int length;

  Feature(int length) {
    this.length = length;
  }

  public int length() {
    return length;
  }

  float[] measure(Planes picture) {
    return switch (this) {
      case SHAPE -> Hog.of(picture.grey().sqrt().blur(0.5), 3, 12);
      case LIGHTING -> Hog.of(withoutShading(picture.grey()), 12, 12);
      case HARMONICS -> CircularHarmonics.of(picture);
      case COLOUR, TONE -> ColourHistogram.of(picture);
    };
  }

  private static Plane withoutShading(Plane grey) {
    Plane compressed = grey.sqrt().sqrt();
    Plane detail = compressed.blur(0.7).minus(compressed.blur(2));
    float typical = detail.sqrt().mean();
    // Highlights and the edges of shadows are far stronger than is typical, and level off.
    float knee = 4 * typical * typical + 1e-6f;
    for (float[] row : detail.rows()) {
      for (int x = 0; x < row.length; x++) {
        row[x] /= Math.abs(row[x]) + knee;
      }
    }
    return detail;
  }
}
