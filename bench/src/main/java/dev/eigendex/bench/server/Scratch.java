package dev.eigendex.bench.server;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Limits;
import dev.eigendex.Outcome;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.bench.FashionMnist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A data directory with the 60k gallery, which is deleted afterwards. */
record Scratch(Path data) implements AutoCloseable {
  static final String GALLERY = "fashion";

  static Scratch withGallery() throws IOException {
    List<dev.eigendex.Pixels> images = FashionMnist.gallery();
    Scratch scratch = new Scratch(Files.createTempDirectory("eigendex-bench"));
    try (Galleries galleries = Galleries.open(scratch.data, RelearnPolicy.MANUAL)) {
      Gallery gallery = galleries.create(GALLERY, FashionMnist.SETTINGS);
      for (var batch : Lists.partition(images, Limits.BATCH)) {
        gallery
            .enroll(batch.stream().map(image -> dev.eigendex.Enrollment.of(null, image)).toList())
            .forEach(Outcome::get);
      }
      var _ = gallery.learn().await();
    }
    return scratch;
  }

  @Override
  public void close() throws IOException {
    MoreFiles.deleteRecursively(data, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
