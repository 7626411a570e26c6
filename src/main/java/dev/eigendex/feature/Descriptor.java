package dev.eigendex.feature;

import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.Settings.Frame;
import dev.eigendex.eigenspace.Shape;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures the features that suit a gallery, as one vector for each. */
public final class Descriptor {
  /** How many augmented copies of one picture are worth making. */
  public static final int AUGMENTATIONS = Augmentations.COUNT;

  private final GreyLevels pixels;
  private final List<Feature> features;
  private final Frame frame;

  /**
   * Chooses the features.
   *
   * @param inColour whether the gallery's pictures are
   */
  public Descriptor(Settings settings, boolean inColour) {
    pixels = new GreyLevels(settings.frame());
    features = choose(settings, inColour);
    // Stretching an object would make its shape depend on its angle.
    int side = Math.max(settings.frame().width(), settings.frame().height());
    frame = anyAngle() ? new Frame(side, side) : settings.frame();
  }

  private static List<Feature> choose(Settings settings, boolean inColour) {
    List<Feature> colour = inColour ? List.of(Feature.COLOUR) : List.of();
    return switch (settings.features()) {
      case AUTO ->
          settings.crop() == Settings.Crop.OBJECT
              ? List.of(Feature.HARMONICS, inColour ? Feature.COLOUR : Feature.TONE)
              : join(List.of(Feature.SHAPE, Feature.LIGHTING), colour);
      case SHAPE -> join(List.of(Feature.SHAPE), colour);
      case LIGHTING -> List.of(Feature.LIGHTING);
      case PIXELS -> List.of();
    };
  }

  private static List<Feature> join(List<Feature> first, List<Feature> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  /** Pixels are not among them: they go into the eigenspace as they are. */
  public List<Feature> features() {
    return features;
  }

  /** Whether the vectors stay the same as the subject turns in the picture's plane. */
  public boolean anyAngle() {
    return features.contains(Feature.HARMONICS);
  }

  public boolean inColour() {
    return features.contains(Feature.COLOUR);
  }

  /** The shape of all the vectors, joined. */
  public Shape shape() {
    return features.isEmpty()
        ? pixels.shape()
        : new Shape(Feature.ROW, features.stream().mapToInt(Feature::length).sum() / Feature.ROW);
  }

  public float[][] of(Pixels master) {
    return features.isEmpty() ? new float[][] {pixels.of(master)} : of(planes(master));
  }

  /** Replaces the colour, which comes last, with an empty vector. */
  public static float[][] withoutColour(float[][] features) {
    float[][] rest = features.clone();
    rest[rest.length - 1] = new float[0];
    return rest;
  }

  /** Measures a master after each of a run of numbered changes that leave its subject the same. */
  public List<float[][]> ofAugmented(Pixels master, int first, int end) {
    Planes picture = planes(master);
    return IntStream.range(first, end)
        .mapToObj(
            number ->
                anyAngle()
                    ? Augmentations.ofObject(picture, number)
                    : Augmentations.ofUpright(picture, number))
        .map(this::of)
        .toList();
  }

  private Planes planes(Pixels master) {
    return Planes.of(anyAngle() ? Fringe.removed(master) : master, frame, inColour());
  }

  private float[][] of(Planes picture) {
    return features.stream().map(feature -> feature.measure(picture)).toArray(float[][]::new);
  }

  @Override
  public String toString() {
    return features.isEmpty()
        ? "pixels"
        : features.stream()
            .map(feature -> feature.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining("+"));
  }
}
