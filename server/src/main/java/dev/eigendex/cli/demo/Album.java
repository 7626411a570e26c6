package dev.eigendex.cli.demo;

import dev.eigendex.Pixels;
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
 * @param queries views from between those, all but the first rolled, and last the stranger
 * @param stranger a view of the toy that was left out
 * @param table three toys and the stranger in one picture
 */
public record Album(Path folder, List<View> views, List<Path> queries, View stranger, Path table) {
  /** A picture of a toy, turned by {@code pose} degrees. */
  public record View(Path file, String label, int pose) {}

  private static final int STEP = 15;
  private static final int ROLL_STEP = 50;
  private static final Toy STRANGER = Toy.PIG;
  private static final List<Toy> ON_TABLE = List.of(Toy.DUCK, Toy.TEAPOT, STRANGER, Toy.PLANE);

  public static Album draw(Path folder) {
    List<View> views = new ArrayList<>();
    List<Path> queries = new ArrayList<>();
    for (Toy toy : Toy.values()) {
      if (toy != STRANGER) {
        Path own = folder.resolve("toys", toy.label());
        views.addAll(
            IntStream.range(0, 360 / STEP)
                .parallel()
                .mapToObj(i -> draw(toy, i * STEP, 0, own))
                .toList());
        int unseen = 2 * STEP * queries.size() + 4 + queries.size() % 8;
        int roll = ROLL_STEP * queries.size() % 360;
        queries.add(draw(toy, unseen, roll, folder.resolve("new")).file());
      }
    }
    View stranger = draw(STRANGER, 320, 0, folder.resolve("new"));
    queries.add(stranger.file());
    return new Album(
        folder, views, queries, stranger, save(layTable(), folder.resolve("new", "table.png")));
  }

  private static View draw(Toy toy, int pose, int roll, Path folder) {
    String pattern = roll == 0 ? "%s-%03d.png" : "%s-%03d-rolled-%03d.png";
    Path file = folder.resolve(String.format(Locale.ROOT, pattern, toy.label(), pose, roll));
    Pixels picture = roll == 0 ? toy.photograph(pose) : toy.photograph(pose, roll);
    return new View(save(picture, file), toy.label(), pose);
  }

  /** Two rows of two toys, each at its own pose and roll. */
  private static Pixels layTable() {
    int side = Turntable.ROOMY;
    int stride = 3 * side;
    byte[] samples = new byte[ON_TABLE.size() * side * stride];
    for (int i = 0; i < ON_TABLE.size(); i++) {
      byte[] toy = ON_TABLE.get(i).photograph(20 + 50 * i, 35 + 85 * i).samples();
      for (int y = 0; y < side; y++) {
        System.arraycopy(
            toy, y * stride, samples, (2 * (i / 2 * side + y) + i % 2) * stride, stride);
      }
    }
    return new Pixels(2 * side, 2 * side, 3, samples);
  }

  private static Path save(Pixels picture, Path file) {
    try {
      Files.createDirectories(file.getParent());
      return Files.write(file, Png.encode(picture));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
