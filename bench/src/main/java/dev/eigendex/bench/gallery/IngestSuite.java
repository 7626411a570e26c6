package dev.eigendex.bench.gallery;

import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Pixels;
import dev.eigendex.bench.FashionMnist;
import dev.eigendex.bench.Race;
import dev.eigendex.bench.Score;
import dev.eigendex.bench.Suite;
import dev.eigendex.bench.server.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;

/** Lucene has its default settings, and so leaves several small graphs unmerged. */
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
    List<float[]> vectors = projectInColdJvm(images);
    Race race = new Race();
    var ours = race.add("Eigendex", 1, _ -> ingest(images));
    var theirs = race.add("Stock Lucene HNSW", 1, _ -> index(vectors));
    race.run(3);
    return new Score(theirs.micros() / ours.micros(), null);
  }

  private static List<float[]> projectInColdJvm(List<Pixels> images) throws IOException {
    long start = System.nanoTime();
    try (Scratch scratch = Scratch.withGallery(images)) {
      System.out.printf(
          Locale.ROOT, "Eigendex in a cold JVM: %.1f s%n", (System.nanoTime() - start) / 1e9);
      try (Galleries galleries = Galleries.open(scratch.data())) {
        Gallery gallery = galleries.get(Scratch.GALLERY);
        return images.parallelStream().map(image -> gallery.project(image).values()).toList();
      }
    }
  }

  private static Object ingest(List<Pixels> images) {
    try (Scratch scratch = Scratch.withGallery(images)) {
      return scratch;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static long index(List<float[]> vectors) {
    try (Scratch scratch = Scratch.empty();
        Directory directory = FSDirectory.open(scratch.data());
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
      for (float[] vector : vectors) {
        writer.addDocument(List.of(new KnnFloatVectorField("vector", vector)));
      }
      return writer.commit();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
