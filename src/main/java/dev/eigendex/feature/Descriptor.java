package dev.eigendex.feature;

import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.eigenspace.Shape;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures the features that a gallery's settings name, as one vector for each cue. */
public final class Descriptor {
  public static final int VARIATIONS = Variations.ALL.size();

  private final GreyLevels pixels;
  private final List<Cue> cues;

  public Descriptor(Settings settings) {
    pixels = new GreyLevels(settings.frame());
    cues =
        switch (settings.features()) {
          case AUTO -> List.of(Cue.SHAPE, Cue.LIGHTING);
          case SHAPE -> List.of(Cue.SHAPE);
          case LIGHTING -> List.of(Cue.LIGHTING);
          case PIXELS -> List.of();
        };
  }

  /** How many cues there are. Pixels are no cue: they go into the eigenspace as they are. */
  public int cues() {
    return cues.size();
  }

  /** The shape of all the vectors, joined. */
  public Shape shape() {
    return cues.isEmpty()
        ? pixels.shape()
        : new Shape(Cue.CELLS, cues.stream().mapToInt(cue -> cue.rows).sum());
  }

  public float[][] of(Pixels master) {
    return cues.isEmpty()
        ? new float[][] {pixels.of(master)}
        : of(Picture.of(master, pixels.frame()));
  }

  /**
   * Measures a master as it is, and then after each of a run of the {@link #VARIATIONS} that leave
   * its subject the same. The run goes round them.
   */
  public List<float[][]> ofVaried(Pixels master, int firstVariation, int end) {
    if (firstVariation == end) {
      return List.<float[][]>of(of(master));
    }
    Picture picture = Picture.of(master, pixels.frame());
    return Stream.concat(
            Stream.of(picture),
            IntStream.range(firstVariation, end)
                .mapToObj(i -> Variations.ALL.get(i % VARIATIONS).apply(picture)))
        .map(this::of)
        .toList();
  }

  private float[][] of(Picture picture) {
    return cues.stream().map(cue -> cue.measure(picture)).toArray(float[][]::new);
  }

  @Override
  public String toString() {
    return cues.isEmpty()
        ? "pixels"
        : cues.stream()
            .map(cue -> cue.name().toLowerCase(Locale.ROOT))
            .collect(Collectors.joining("+"));
  }
}
