package dev.eigendex.store.lucene;

import dev.eigendex.Entry;
import dev.eigendex.index.IndexedVector;
import dev.eigendex.index.Segment;
import dev.eigendex.index.VectorIndex;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;

/** A checksummed file for each segment's graph, beside the generation's Lucene files. */
record GraphFiles(Directory directory) {
  private static final String PREFIX = "graph-";
  private static final String CODEC = "EigendexGraph";
  private static final int VERSION = 1;

  /** The files that an index's graphs take. */
  static List<String> names(VectorIndex<Entry> index) {
    return index.segments().stream().filter(Segment::hasGraph).map(GraphFiles::name).toList();
  }

  private static String name(Segment<Entry> segment) {
    return PREFIX + segment.name();
  }

  /** Those of some files that exist. */
  List<String> present(List<String> names) throws IOException {
    List<String> present = new ArrayList<>(List.of(directory.listAll()));
    present.retainAll(names);
    return present;
  }

  void deleteAllBut(List<String> names) throws IOException {
    for (String file : directory.listAll()) {
      if (file.startsWith(PREFIX) && !names.contains(file)) {
        directory.deleteFile(file);
      }
    }
  }

  /** Writes and syncs the graphs that are not among those committed. */
  void write(VectorIndex<Entry> index, List<String> committed) throws IOException {
    deleteAllBut(committed);
    for (Segment<Entry> segment : index.segments()) {
      if (segment.hasGraph() && !committed.contains(name(segment))) {
        try (IndexOutput out = directory.createOutput(name(segment), IOContext.DEFAULT)) {
          CodecUtil.writeHeader(out, CODEC, VERSION);
          segment.writeGraph(out);
          CodecUtil.writeFooter(out);
        }
        directory.sync(List.of(name(segment)));
      }
    }
  }

  void verify(String name) throws IOException {
    try (IndexInput in = directory.openInput(name, IOContext.READONCE)) {
      CodecUtil.checksumEntireFile(in);
    }
  }

  /** Adds a file's segment to an index. */
  VectorIndex<Entry> read(
      String name, VectorIndex<Entry> index, LongFunction<IndexedVector<Entry>> pointOfKey)
      throws IOException {
    verify(name);
    try (IndexInput in = directory.openInput(name, IOContext.READONCE)) {
      CodecUtil.checkHeader(in, CODEC, VERSION, VERSION);
      return index.withSaved(in, pointOfKey);
    }
  }
}
