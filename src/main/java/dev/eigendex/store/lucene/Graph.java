package dev.eigendex.store.lucene;

import dev.eigendex.Entry;
import dev.eigendex.index.Forest;
import dev.eigendex.index.Neighbour;
import dev.eigendex.index.Point;
import dev.eigendex.index.Wanted;
import dev.eigendex.store.Generation;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.AcceptDocs;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.search.TotalHits;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Lucene's HNSW graph over a generation's projections. It only proposes candidates: the forest says
 * which are live, adds what was written since, and measures the true distances.
 */
final class Graph implements Closeable {
  /** A walk that visits this many times its beam is fighting a filter, and the tree is quicker. */
  private static final int PATIENCE = 50;

  private final DirectoryReader reader;
  private final Manifest manifest;
  private final List<long[]> writes = new ArrayList<>();

  static Graph open(Directory directory) throws IOException {
    DirectoryReader reader = DirectoryReader.open(directory);
    try {
      return new Graph(reader);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(reader);
      throw e;
    }
  }

  private Graph(DirectoryReader reader) throws IOException {
    this.reader = reader;
    manifest = new ProjectionFiles(reader).manifest();
    for (LeafReaderContext segment : reader.leaves()) {
      writes.add(ProjectionFiles.writes(segment.reader()));
    }
  }

  Generation generation() {
    return manifest.generation();
  }

  /** Returns null if the walk cannot fill the answer, which the tree should then give. */
  @Nullable List<Neighbour<Entry>> search(
      Forest<Entry> forest, float[] query, Wanted<Entry> wanted, int leastBeam) throws IOException {
    if (!reader.tryIncRef()) {
      return null;
    }
    LongStream.Builder candidates = LongStream.builder();
    try {
      int beam = Math.max(leastBeam, 2 * wanted.top());
      LongPredicate accepted = accepted(forest, wanted.filter());
      for (LeafReaderContext segment : reader.leaves()) {
        long[] keys = writes.get(segment.ord);
        AcceptDocs docs = AcceptDocs.fromLiveDocs(new Accepted(keys, accepted), keys.length);
        TopDocs found =
            segment
                .reader()
                .searchNearestVectors(
                    ProjectionFiles.PROJECTION, query, beam, docs, PATIENCE * beam);
        if (found.totalHits.relation() != TotalHits.Relation.EQUAL_TO) {
          return null;
        }
        for (ScoreDoc hit : found.scoreDocs) {
          candidates.add(keys[hit.doc]);
        }
      }
    } finally {
      reader.decRef();
    }
    // Many copies of one point can cut others off in the graph; the tree finds an equal one at
    // once.
    Wanted<Entry> equal = new Wanted<>(wanted.top(), 0, wanted.filter(), wanted.group());
    forest.search(query, equal).forEach(neighbour -> candidates.add(neighbour.key()));
    List<Neighbour<Entry>> best =
        forest.rank(query, wanted, candidates.build().toArray(), manifest.lastWrite());
    return best.size() == wanted.top() ? best : null;
  }

  private static LongPredicate accepted(Forest<Entry> forest, @Nullable Predicate<Entry> filter) {
    if (filter == null) {
      return forest::contains;
    }
    return key -> {
      Point<Entry> point = forest.get(key);
      return point != null && filter.test(point.item());
    };
  }

  private record Accepted(long[] keys, LongPredicate accepted) implements Bits {
    @Override
    public boolean get(int doc) {
      return accepted.test(keys[doc]);
    }

    @Override
    public int length() {
      return keys.length;
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
