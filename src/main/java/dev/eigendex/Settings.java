package dev.eigendex;

/**
 * How a gallery turns pictures into projections. Start from {@link #DEFAULTS}; {@link
 * Gallery#reindex} changes all but the crop later.
 *
 * @param falseAccept the share of strangers that may get the verdict {@code MATCH}
 */
public record Settings(
    Features features,
    Method method,
    Components components,
    Frame frame,
    Crop crop,
    double falseAccept) {
  public static final Settings DEFAULTS =
      new Settings(Features.AUTO, Method.KLT, Components.AUTO, new Frame(64, 64), Crop.NONE, 0.01);

  public Settings {
    requireFalseAccept(falseAccept);
  }

  /** Refuses a false-accept rate that is not between 0 and 1, both excluded. */
  public static void requireFalseAccept(double rate) {
    Arguments.require(rate > 0 && rate < 1, "the false-accept rate must be between 0 and 1", rate);
  }

  /** What is measured in a frame. */
  public enum Features {
    /** Whatever suits the gallery; {@link Status#featuresInUse} says what that is. */
    AUTO,
    /** Grey levels with their energy normalised: the textbook method, with nothing added. */
    PIXELS,
    /** The directions of edges, and colour. */
    SHAPE,
    /** The directions of fine edges, with shading taken out. */
    LIGHTING
  }

  /** How the eigenspace is learned. */
  public enum Method {
    /** The Karhunen-Loeve transform of whole images. */
    KLT,
    /** The vector-based KLT, with one basis for rows and one for columns. */
    VKLT
  }

  /** The part of a picture that is kept. */
  public enum Crop {
    NONE,
    /** The one object on a plain background. */
    OBJECT,
    /** The largest face, with its eyes level and at fixed places. */
    FACE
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
    return new Settings(features, method, components, frame, crop, falseAccept);
  }

  public Settings withMethod(Method method) {
    return new Settings(features, method, components, frame, crop, falseAccept);
  }

  public Settings withComponents(Components components) {
    return new Settings(features, method, components, frame, crop, falseAccept);
  }

  public Settings withFrame(int width, int height) {
    return new Settings(features, method, components, new Frame(width, height), crop, falseAccept);
  }

  public Settings withCrop(Crop crop) {
    return new Settings(features, method, components, frame, crop, falseAccept);
  }

  public Settings withFalseAccept(double falseAccept) {
    return new Settings(features, method, components, frame, crop, falseAccept);
  }
}
