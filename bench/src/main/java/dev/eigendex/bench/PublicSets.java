package dev.eigendex.bench;

import dev.eigendex.Enrollment;
import dev.eigendex.cli.source.Found;
import dev.eigendex.cli.source.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The public image sets and their splits, kept beside the checkout. */
public final class PublicSets {
  private static final String VARIABLE = "EIGENDEX_IMAGE_SETS";

  private PublicSets() {}

  public static List<Enrollment> enrolled(String split) {
    return read("splits/" + split + ".enroll.csv");
  }

  public static List<Enrollment> probes(String split) {
    return read("splits/" + split + ".probe.csv");
  }

  public static Path path(String source) {
    String beside =
        Objects.requireNonNullElse(System.getenv("EIGENDEX_BENCH"), "bench") + "/../../shared/data";
    Path sets = Path.of(Objects.requireNonNullElse(System.getenv(VARIABLE), beside)).normalize();
    if (!Files.exists(sets.resolve(source))) {
      throw new Missing(
          "there is no %s; set %s to the folder of the public image sets"
              .formatted(sets.resolve(source), VARIABLE));
    }
    return sets.resolve(source);
  }

  public static List<Enrollment> read(String source) {
    List<Enrollment> pictures = new ArrayList<>();
    for (Found found : Sources.read(List.of(path(source)), Path.of("eigendex-data"))) {
      switch (found) {
        case Found.Picture picture -> pictures.add(picture.enrollment());
        case Found.Failed failed -> throw new Missing(failed.toString());
        case Found.Skipped _ -> {}
      }
    }
    return pictures;
  }
}
