package dev.eigendex.store.lucene;

import dev.eigendex.EigendexException;
import dev.eigendex.Pixels;
import dev.eigendex.store.Records;
import dev.eigendex.store.StorageErrors;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One commit of the entries. Each entry and each master has a checksum of its own, so damage is
 * caught as it is read and can be named.
 */
final class EntryReader implements Closeable {
  private final DirectoryReader reader;

  /** Takes over one reference to the reader. */
  EntryReader(DirectoryReader reader) {
    this.reader = reader;
  }

  Manifest manifest() throws IOException {
    return Manifest.fromMap(reader.getIndexCommit().getUserData());
  }

  /** Visits the live entries. A row is valid only during its visit. */
  void forEach(IOConsumer<Row> visitor) throws IOException {
    for (Span span : spans(IndexWriter.MAX_DOCS)) {
      span.forEach(visitor);
    }
  }

  /** Divides the entries into spans of at most this many, which threads may read side by side. */
  List<Span> spans(int size) {
    List<Span> spans = new ArrayList<>();
    for (LeafReaderContext segment : reader.leaves()) {
      int end = segment.reader().maxDoc();
      for (int first = 0; first < end; first += size) {
        spans.add(new Span(segment.reader(), first, first + Math.min(size, end - first)));
      }
    }
    return spans;
  }

  @Nullable Row find(String id) throws IOException {
    for (LeafReaderContext segment : reader.leaves()) {
      PostingsEnum docs = segment.reader().postings(new Term(EntryIndex.ID, id), PostingsEnum.NONE);
      if (docs != null) {
        Row row = new Row(segment.reader());
        while ((row.doc = docs.nextDoc()) != DocIdSetIterator.NO_MORE_DOCS) {
          if (row.live()) {
            return row;
          }
        }
      }
    }
    return null;
  }

  /** A damaged index of ids would let a replaced or deleted entry live on. */
  void verifyIds() throws IOException {
    for (LeafReaderContext segment : reader.leaves()) {
      ((CodecReader) segment.reader()).getPostingsReader().checkIntegrity();
    }
  }

  void verifyFiles() throws IOException {
    for (LeafReaderContext segment : reader.leaves()) {
      segment.reader().checkIntegrity();
    }
  }

  @Override
  public void close() throws IOException {
    reader.decRef();
  }

  record Span(LeafReader segment, int first, int end) {
    void forEach(IOConsumer<Row> visitor) throws IOException {
      Row row = new Row(segment);
      for (row.doc = first; row.doc < end; row.doc++) {
        if (row.live()) {
          visitor.accept(row);
        }
      }
    }
  }

  /** A cursor on one entry of a segment. */
  static final class Row {
    private final LeafReader segment;
    private final @Nullable Bits liveDocs;
    private final NumericDocValues writes;
    private final BinaryDocValues entries;
    private final BinaryDocValues masters;
    private int doc;

    private Row(LeafReader segment) throws IOException {
      this.segment = segment;
      liveDocs = segment.getLiveDocs();
      writes = DocValues.getNumeric(segment, EntryIndex.WRITE);
      entries = DocValues.getBinary(segment, EntryIndex.ENTRY);
      masters = DocValues.getBinary(segment, EntryIndex.MASTER);
    }

    private boolean live() {
      return liveDocs == null || liveDocs.get(doc);
    }

    long write() throws IOException {
      return writes.advanceExact(doc) ? writes.longValue() : 0;
    }

    Stored stored() throws IOException {
      try {
        Stored stored = Stored.decode(ByteBuffer.wrap(bytes(entries)));
        if (stored.write() != write()) {
          throw new IllegalArgumentException("write number mismatch");
        }
        return stored;
      } catch (RuntimeException e) {
        throw damaged("the description", e);
      }
    }

    /** The encoded master, which {@code stored} describes. */
    byte[] masterBytes(Stored stored) throws IOException {
      try {
        byte[] bytes = bytes(masters);
        if (Records.digest(bytes) != stored.digest()) {
          throw new IllegalArgumentException("digest mismatch");
        }
        return bytes;
      } catch (RuntimeException e) {
        throw damaged("the picture", e);
      }
    }

    Pixels master(Stored stored) throws IOException {
      return Records.decodeMaster(ByteBuffer.wrap(masterBytes(stored)));
    }

    private byte[] bytes(BinaryDocValues field) throws IOException {
      BytesRef value = field.advanceExact(doc) ? field.binaryValue() : new BytesRef();
      return Arrays.copyOfRange(value.bytes, value.offset, value.offset + value.length);
    }

    private EigendexException damaged(String part, RuntimeException cause) throws IOException {
      return StorageErrors.damaged(part + " of entry " + id() + " fails its checksum", cause);
    }

    /** Finds the id in the index of ids, since the entry's own bytes cannot be trusted. */
    private String id() throws IOException {
      TermsEnum ids = Terms.getTerms(segment, EntryIndex.ID).iterator();
      PostingsEnum docs = null;
      for (BytesRef id = ids.next(); id != null; id = ids.next()) {
        docs = ids.postings(docs, PostingsEnum.NONE);
        if (docs.advance(doc) == doc) {
          return id.utf8ToString();
        }
      }
      throw new CorruptIndexException("an entry has no id", segment.toString());
    }
  }
}
