package dev.eigendex.cli.demo;

import dev.eigendex.image.Png;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * The demo's picture files.
 *
 * @param views evenly spaced views of every toy but one, to enroll
 * @param queries views from between those, and last the stranger
 * @param stranger a view of the toy that was left out
 */
public record Album(Path folder, List<View> views, List<Path> queries, View stranger) {
  /** A picture of a toy, turned by {@code pose} degrees. */
  public record View(Path file, String label, int pose) {}

  private static final int STEP = 15;
  private static final Toy STRANGER = Toy.PIG;

  public static Album draw(Path folder) {
    List<View> views = new ArrayList<>();
    List<Path> queries = new ArrayList<>();
    for (Toy toy : Toy.values()) {
      if (toy != STRANGER) {
        Path own = folder.resolve("toys", toy.label());
        views.addAll(
            IntStream.range(0, 360 / STEP)
                .parallel()
                .mapToObj(i -> draw(toy, i * STEP, own))
                .toList());
        int unseen = 2 * STEP * queries.size() + 4 + queries.size() % 8;
        queries.add(draw(toy, unseen, folder.resolve("new")).file());
      }
    }
    View stranger = draw(STRANGER, 320, folder.resolve("new"));
    queries.add(stranger.file());
    return new Album(folder, views, queries, stranger);
  }

  private static View draw(Toy toy, int pose, Path folder) {
    Path file = folder.resolve(String.format(Locale.ROOT, "%s-%03d.png", toy.label(), pose));
    try {
      Files.createDirectories(folder);
      Files.write(file, Png.encode(toy.photograph(pose)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new View(file, toy.label(), pose);
  }
}
