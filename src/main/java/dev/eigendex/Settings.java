package dev.eigendex;

/**
 * How a gallery turns pictures into projections. Start from {@link #DEFAULTS}; {@link
 * Gallery#reindex} changes them later.
 */
public record Settings(Features features, Method method, Components components, Frame frame) {
  public static final Settings DEFAULTS =
      new Settings(Features.PIXELS, Method.KLT, Components.AUTO, new Frame(64, 64));

  /** What is measured in a frame. */
  public enum Features {
    /** Grey levels with their energy normalised: the textbook method, with nothing added. */
    PIXELS
  }

  /** How the eigenspace is learned. */
  public enum Method {
    /** The Karhunen-Loeve transform of whole images. */
    KLT,
    /** The vector-based KLT, with one basis for rows and one for columns. */
    VKLT
  }

  /** The working size. Every master is stretched to fill it. */
  public record Frame(int width, int height) {
    public Frame {
      Arguments.require(
          width >= 2 && height >= 2, "a frame must be at least 2x2", width + "x" + height);
      Limits.require(Math.max(width, height), Limits.FRAME_SIDE, "pixels on a frame's side");
    }

    @Override
    public String toString() {
      return width + "x" + height;
    }
  }

  public Settings withFeatures(Features features) {
    return new Settings(features, method, components, frame);
  }

  public Settings withMethod(Method method) {
    return new Settings(features, method, components, frame);
  }

  public Settings withComponents(Components components) {
    return new Settings(features, method, components, frame);
  }

  public Settings withFrame(int width, int height) {
    return new Settings(features, method, components, new Frame(width, height));
  }
}
