package dev.eigendex.bench.search;

import dev.eigendex.bench.Folders;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.KnnFloatVectorQuery;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.IOUtils;

/** Lucene's HNSW graph with its default settings, in one segment, kept between runs. */
final class StockGraph implements Closeable {
  private static final String FIELD = "vector";

  private final Directory directory;
  private final IndexSearcher searcher;

  StockGraph(float[][] points) throws IOException {
    directory =
        FSDirectory.open(Folders.cache("lucene-%08x".formatted(Arrays.deepHashCode(points))));
    if (!DirectoryReader.indexExists(directory)) {
      System.out.println(
          "Building Lucene's graph, once. A million points take a quarter of an hour.");
      build(points);
    }
    searcher = new IndexSearcher(DirectoryReader.open(directory));
  }

  private void build(float[][] points) throws IOException {
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setRAMBufferSizeMB(1900)
            .setMergePolicy(new LogDocMergePolicy()) // Keeps documents in the order of the rows.
            .setCommitOnClose(false);
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      for (float[] point : points) {
        writer.addDocument(List.of(new KnnFloatVectorField(FIELD, point)));
      }
      writer.forceMerge(1);
      writer.commit();
    }
  }

  int[] search(float[] query, int beam) {
    try {
      var found = searcher.search(new KnnFloatVectorQuery(FIELD, query, beam), Workload.TOP);
      return Arrays.stream(found.scoreDocs).mapToInt(hit -> hit.doc).toArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(searcher.getIndexReader(), directory);
  }
}
