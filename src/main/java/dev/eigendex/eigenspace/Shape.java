package dev.eigendex.eigenspace;

/** How a vector reads as a matrix, row by row, which is how the VKLT sees it. */
public record Shape(int width, int height) {
  public int length() {
    return width * height;
  }
}
