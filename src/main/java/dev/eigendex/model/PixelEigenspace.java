package dev.eigendex.model;

import dev.eigendex.Components;
import dev.eigendex.Eigenimages;
import dev.eigendex.Limits;
import dev.eigendex.Pixels;
import dev.eigendex.Reconstruction;
import dev.eigendex.Settings;
import dev.eigendex.eigenspace.Eigenspace;
import dev.eigendex.eigenspace.Keep;
import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.feature.GreyLevels;
import java.util.ArrayList;
import java.util.List;

/** A gallery's eigenspace of grey frames, which can be drawn whatever features it searches by. */
public record PixelEigenspace(GreyLevels frames, Eigenspace eigenspace, long generation) {
  /** Enough that more would not visibly change the eigenimages. */
  public static int sampleSize(Settings settings) {
    return Math.min(2000, Model.sampleSize(settings.withFeatures(Settings.Features.PIXELS)));
  }

  public static PixelEigenspace learn(Settings settings, List<Example> examples, long generation) {
    GreyLevels frames = new GreyLevels(settings.frame());
    float[][] vectors =
        examples.parallelStream()
            .map(example -> frames.of(example.master()))
            .toArray(float[][]::new);
    Components count = new Components.Count(Limits.EIGENIMAGES);
    return new PixelEigenspace(
        frames,
        Eigenspace.learn(vectors, frames.shape(), settings.method(), count, Keep.ALL, () -> {}),
        generation);
  }

  public Eigenimages eigenimages(int count) {
    float[][] axes = new float[Math.min(count, eigenspace.components())][eigenspace.components()];
    for (int i = 0; i < axes.length; i++) {
      axes[i][i] = 1;
    }
    List<Eigenimages.Component> components = new ArrayList<>();
    for (float[] direction : eigenspace.basis().expand(axes)) {
      double share = eigenspace.basis().variances()[components.size()] / eigenspace.variance();
      components.add(new Eigenimages.Component(stretched(direction), share));
    }
    return new Eigenimages(stretched(eigenspace.mean()), List.copyOf(components), generation);
  }

  public Reconstruction reconstruct(Pixels master, List<Integer> counts) {
    float[] grey = frames.grey(master);
    float gain = (float) Math.sqrt(Vectors.squared(grey));
    float[] frame = frames.of(master);
    float[] coordinates = eigenspace.project(new float[][] {frame.clone()})[0].coordinates();
    List<Reconstruction.Step> steps =
        counts.stream()
            .map(count -> Math.min(count, coordinates.length))
            .distinct()
            .map(
                count -> {
                  float[] rebuilt = eigenspace.reconstruct(coordinates, count);
                  Pixels picture = draw(rebuilt, 0, gain);
                  Vectors.addScaled(rebuilt, -1, frame);
                  double compression = (double) frame.length / Math.max(1, count);
                  return new Reconstruction.Step(
                      count, picture, Vectors.squared(rebuilt), compression);
                })
            .toList();
    return new Reconstruction(draw(grey, 0, 1), steps, generation);
  }

  private Pixels stretched(float[] vector) {
    float least = Float.MAX_VALUE;
    float most = -Float.MAX_VALUE;
    for (float value : vector) {
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
    return draw(vector, least, most > least ? 255 / (most - least) : 0);
  }

  private Pixels draw(float[] vector, float black, float gain) {
    byte[] samples = new byte[vector.length];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = (byte) Math.clamp(Math.round((vector[i] - black) * gain), 0, 255);
    }
    return new Pixels(frames.frame().width(), frames.frame().height(), 1, samples);
  }
}
