package dev.eigendex.bench.server;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.eigendex.Enrollment;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Limits;
import dev.eigendex.Outcome;
import dev.eigendex.Pixels;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.bench.FashionMnist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A data directory that is deleted afterwards. */
public record Scratch(Path data) implements AutoCloseable {
  public static final String GALLERY = "fashion";

  public static Scratch empty() throws IOException {
    return new Scratch(Files.createTempDirectory("eigendex-bench"));
  }

  public static Scratch withGallery(List<Pixels> images) throws IOException {
    Scratch scratch = empty();
    try (Galleries galleries = Galleries.open(scratch.data, RelearnPolicy.MANUAL)) {
      Gallery gallery = galleries.create(GALLERY, FashionMnist.SETTINGS);
      enroll(gallery, images);
      var _ = gallery.learn().await();
    }
    return scratch;
  }

  public static void enroll(Gallery gallery, List<Pixels> images) {
    for (var batch : Lists.partition(images, Limits.BATCH)) {
      gallery
          .enroll(batch.stream().map(image -> Enrollment.of(null, image)).toList())
          .forEach(Outcome::get);
    }
  }

  @Override
  public void close() throws IOException {
    MoreFiles.deleteRecursively(data, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
