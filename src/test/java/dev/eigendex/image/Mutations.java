package dev.eigendex.image;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Image;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Reads seeded mutations of the fixtures, in a JVM of its own so that its heap can be small. */
final class Mutations {
  private Mutations() {}

  public static void main(String[] args) throws IOException {
    int count = Integer.parseInt(args[0]);
    List<Path> files = Fixtures.files(Fixtures.FOLDER);
    Map<Reason, Integer> refusals = new EnumMap<>(Reason.class);
    long slowest = 0;
    for (int seed = 0; seed < count; seed++) {
      Path file = files.get(seed % files.size());
      byte[] bytes = mutate(Files.readAllBytes(file), new SplittableRandom(seed));
      long start = System.nanoTime();
      try {
        Fixtures.master(Image.of(bytes));
      } catch (EigendexException e) {
        refusals.merge(e.reason(), 1, Integer::sum);
      } catch (RuntimeException | Error e) {
        throw new AssertionError("seed " + seed + " on " + file, e);
      }
      slowest = Math.max(slowest, System.nanoTime() - start);
    }
    System.out.printf(
        "%d mutations, the slowest in %d ms: %s%n", count, slowest / 1_000_000, refusals);
  }

  private static byte[] mutate(byte[] bytes, SplittableRandom random) {
    if (random.nextInt(5) == 0) {
      return Arrays.copyOf(bytes, random.nextInt(bytes.length));
    }
    // Headers decide how much is allocated, so they get half of the damage.
    int reach = random.nextBoolean() ? Math.min(200, bytes.length) : bytes.length;
    for (int changes = 1 + random.nextInt(4); changes > 0; changes--) {
      int at = random.nextInt(reach);
      bytes[at] =
          (byte)
              switch (random.nextInt(4)) {
                case 0 -> 0;
                case 1 -> 0xff;
                case 2 -> bytes[at] ^ (1 << random.nextInt(8));
                default -> random.nextInt();
              };
    }
    return bytes;
  }
}
