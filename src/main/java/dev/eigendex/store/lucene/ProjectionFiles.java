package dev.eigendex.store.lucene;

import dev.eigendex.Entry;
import dev.eigendex.Reindex.Stage;
import dev.eigendex.index.IndexedVector;
import dev.eigendex.index.Segment;
import dev.eigendex.model.Model;
import dev.eigendex.store.Monitor;
import dev.eigendex.store.Records;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.lucene104.Lucene104Codec;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.FloatVectorValues;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.IndexWriterConfig.OpenMode;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiDocValues;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.BytesRef;

/**
 * A generation as a Lucene index: one document for the model, and one for each projection, in a KNN
 * vector field beside its write number. The commit names the {@link GraphFiles} that belong to it.
 */
record ProjectionFiles(DirectoryReader reader) {
  private static final String PROJECTION = "projection";
  private static final String WRITE = "write";
  private static final String MODEL = "model";
  private static final String MODEL_VERSION = "model.version";
  private static final String GRAPHS = "graphs";

  Manifest manifest() throws IOException {
    return Manifest.fromMap(reader.getIndexCommit().getUserData());
  }

  void verify() throws IOException {
    for (LeafReaderContext segment : reader.leaves()) {
      segment.reader().checkIntegrity();
    }
  }

  Model model() throws IOException {
    if (!Integer.toString(Model.VERSION)
        .equals(reader.getIndexCommit().getUserData().get(MODEL_VERSION))) {
      throw new IOException("another release learned it");
    }
    BinaryDocValues models = MultiDocValues.getBinaryValues(reader, MODEL);
    models.nextDoc();
    BytesRef bytes = models.binaryValue();
    return Records.decodeModel(
        manifest().generation().settings(),
        Arrays.copyOfRange(bytes.bytes, bytes.offset, bytes.offset + bytes.length));
  }

  /** Visits each write number with its coordinates, including those of entries since deleted. */
  void forEach(BiConsumer<Long, float[]> visitor) throws IOException {
    for (LeafReaderContext segment : reader.leaves()) {
      FloatVectorValues vectors = segment.reader().getFloatVectorValues(PROJECTION);
      if (vectors != null) {
        long[] writes = writes(segment.reader());
        for (int ordinal = 0; ordinal < vectors.size(); ordinal++) {
          visitor.accept(writes[vectors.ordToDoc(ordinal)], vectors.vectorValue(ordinal).clone());
        }
      }
    }
  }

  /** The write number of each document of a segment. */
  private static long[] writes(LeafReader segment) throws IOException {
    long[] writes = new long[segment.maxDoc()];
    NumericDocValues values = DocValues.getNumeric(segment, WRITE);
    while (values.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
      writes[values.docID()] = values.longValue();
    }
    return writes;
  }

  List<String> graphs() throws IOException {
    return graphs(reader.getIndexCommit().getUserData());
  }

  static List<String> graphs(Map<String, String> commit) {
    return Arrays.stream(commit.getOrDefault(GRAPHS, "").split(" "))
        .filter(name -> !name.isEmpty())
        .toList();
  }

  /** Replaces whatever the directory holds, in one commit. */
  static void write(Directory directory, Projected generation, Monitor monitor) throws IOException {
    byte[] model = Records.encode(generation.model());
    try (IndexWriter writer = replacing(directory)) {
      writer.addDocument(List.of(new BinaryDocValuesField(MODEL, new BytesRef(model))));
      add(writer, generation, 0, monitor);
      commit(writer, generation, List.of());
    }
  }

  /** Adds the projections after a write, and the graphs that are not saved yet. */
  static void append(
      Directory directory, Projected generation, long afterWrite, List<String> savedGraphs)
      throws IOException {
    try (IndexWriter writer = new IndexWriter(directory, config(OpenMode.APPEND))) {
      add(writer, generation, afterWrite, Monitor.NONE);
      commit(writer, generation, savedGraphs);
    }
  }

  private static IndexWriter replacing(Directory directory) throws IOException {
    try {
      return new IndexWriter(directory, config(OpenMode.CREATE));
    } catch (IOException | RuntimeException unreadable) {
      // Even to replace a commit, Lucene must be able to read it.
      for (String file : directory.listAll()) {
        directory.deleteFile(file);
      }
      return new IndexWriter(directory, config(OpenMode.CREATE));
    }
  }

  private static void add(IndexWriter writer, Projected generation, long after, Monitor monitor)
      throws IOException {
    if (generation.model().components() == 0) {
      return; // Lucene has no vectors of no dimensions, and there is nothing to save.
    }
    // Lucene copies each value, so one document serves for all.
    var write = new NumericDocValuesField(WRITE, 0);
    var vector =
        new KnnFloatVectorField(
            PROJECTION,
            new float[generation.model().components()],
            VectorSimilarityFunction.EUCLIDEAN);
    List<Field> document = List.of(write, vector);
    long done = 0;
    int size = generation.index().size();
    for (Segment<Entry> segment : generation.index().segments()) {
      for (Iterator<IndexedVector<Entry>> points = segment.allPoints().iterator();
          points.hasNext(); ) {
        IndexedVector<Entry> point = points.next();
        if (point.key() > after) {
          write.setLongValue(point.key());
          vector.setVectorValue(point.vector());
          writer.addDocument(document);
          monitor.report(Stage.SAVING, Math.min(++done, size), size);
        }
      }
    }
  }

  private static void commit(IndexWriter writer, Projected generation, List<String> savedGraphs)
      throws IOException {
    GraphFiles graphs = new GraphFiles(writer.getDirectory());
    graphs.write(generation.index(), savedGraphs);
    List<String> names = GraphFiles.names(generation.index());
    Map<String, String> data = generation.manifest().toMap();
    data.put(MODEL_VERSION, Integer.toString(Model.VERSION));
    data.put(GRAPHS, String.join(" ", names));
    writer.setLiveCommitData(data.entrySet());
    writer.commit();
    graphs.deleteAllBut(names);
  }

  private static IndexWriterConfig config(OpenMode mode) {
    // Lucene builds no graph of its own for a segment under the last argument, so for none here.
    KnnVectorsFormat vectors =
        new Lucene99HnswVectorsFormat(
            Lucene99HnswVectorsFormat.DEFAULT_MAX_CONN,
            Lucene99HnswVectorsFormat.DEFAULT_BEAM_WIDTH,
            Integer.MAX_VALUE);
    return new IndexWriterConfig(null)
        .setOpenMode(mode)
        .setCommitOnClose(false)
        .setMergePolicy(NoMergePolicy.INSTANCE)
        .setRAMBufferSizeMB(128)
        .setUseCompoundFile(false)
        .setCodec(
            new Lucene104Codec() {
              @Override
              public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
                return vectors;
              }
            });
  }
}
