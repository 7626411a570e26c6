package dev.eigendex.feature;

import java.nio.FloatBuffer;

/** One kind of evidence about a picture's subject. None changes with the picture's gain. */
enum Cue {
  /** Coarse edges and colour, which change little with pose. */
  SHAPE(Edges.DIRECTIONS + Colours.ROWS) {
    @Override
    float[] measure(Picture picture) {
      return FloatBuffer.allocate(rows * CELLS)
          .put(Edges.of(picture.grey().sqrt().blur(0.5), 1))
          .put(Colours.of(picture))
          .array();
    }
  },

  /** Fine edges after shading is taken out, in the manner of Tan and Triggs. */
  LIGHTING(Edges.DIRECTIONS * 4) {
    @Override
    float[] measure(Picture picture) {
      Plane compressed = picture.grey().sqrt().sqrt();
      Plane detail = compressed.blur(0.7).minus(compressed.blur(2));
      float typical = detail.sqrt().mean();
      // Highlights and the edges of shadows are far stronger than is typical, and level off.
      float knee = 10 * typical * typical + 1e-6f;
      for (float[] row : detail.rows()) {
        for (int x = 0; x < row.length; x++) {
          row[x] /= Math.abs(row[x]) + knee;
        }
      }
      return Edges.of(detail, 2);
    }
  };

  static final int CELLS = Edges.GRID * Edges.GRID;

  /** Measures in each cell. */
  final int rows;

  Cue(int rows) {
    this.rows = rows;
  }

  abstract float[] measure(Picture picture);
}
