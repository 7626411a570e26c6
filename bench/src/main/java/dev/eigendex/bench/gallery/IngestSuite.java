package dev.eigendex.bench.gallery;

import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Pixels;
import dev.eigendex.bench.FashionMnist;
import dev.eigendex.bench.Score;
import dev.eigendex.bench.Suite;
import dev.eigendex.bench.server.Scratch;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;

/** One cold turn each, since a user ingests once. */
public final class IngestSuite implements Suite {
  @Override
  public String name() {
    return "ingest-60k";
  }

  @Override
  public String description() {
    return "From images to durable, learned and searchable, against Lucene indexing finished vectors";
  }

  @Override
  public Score run() throws IOException {
    List<Pixels> images = FashionMnist.gallery();
    long start = System.nanoTime();
    try (Scratch scratch = Scratch.withGallery(images)) {
      double ours = (System.nanoTime() - start) / 1e9;
      List<float[]> vectors;
      try (Galleries galleries = Galleries.open(scratch.data())) {
        Gallery gallery = galleries.get(Scratch.GALLERY);
        vectors = images.parallelStream().map(image -> gallery.project(image).values()).toList();
      }
      start = System.nanoTime();
      try (Directory directory = FSDirectory.open(scratch.data().resolve("stock"));
          IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
        for (float[] vector : vectors) {
          writer.addDocument(List.of(new KnnFloatVectorField("vector", vector)));
        }
      }
      double theirs = (System.nanoTime() - start) / 1e9;
      System.out.printf(Locale.ROOT, "Eigendex %.1f s; stock Lucene HNSW %.1f s%n", ours, theirs);
      return new Score(theirs / ours, null);
    }
  }
}
