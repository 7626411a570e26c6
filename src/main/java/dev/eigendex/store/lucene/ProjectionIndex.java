package dev.eigendex.store.lucene;

import static java.util.Objects.requireNonNull;

import dev.eigendex.Entry;
import dev.eigendex.index.IndexedVector;
import dev.eigendex.index.VectorIndex;
import dev.eigendex.model.Model;
import dev.eigendex.store.Monitor;
import dev.eigendex.store.Worker;
import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps generations on disk, so that a restart learns nothing and builds no graph. The files may
 * lag behind the entries or be lost altogether, since all of them can be derived from the entries.
 *
 * <p>A task asks for the published generation only when its turn comes, so that it never writes to
 * the folder of one that {@link #deleteAllBut} has deleted.
 */
final class ProjectionIndex implements Closeable {
  /** Fewer writes than this are quicker to project at the next start than to keep saving. */
  private static final int WORTH_SAVING = 1000;

  /** Stands for an entry that is gone, but still a node of a graph. */
  private static final Entry DELETED = new Entry("deleted", null, null, Map.of());

  private final GenerationFolders folders;
  private final Worker worker = new Worker("projections");

  ProjectionIndex(GenerationFolders folders) {
    this.folders = folders;
  }

  /** Returns the saved state of the generation that {@code truth} names, unless it is unusable. */
  @Nullable Projected load(Manifest truth, Catalog catalog) {
    try (Directory directory = folders.open(truth.generation().number());
        DirectoryReader reader = DirectoryReader.open(directory)) {
      ProjectionFiles files = new ProjectionFiles(reader);
      Manifest manifest = files.manifest();
      if (!manifest.generation().equals(truth.generation())
          || manifest.lastWrite() > truth.lastWrite()) {
        throw new IOException("it is of another generation");
      }
      files.verify();
      Model model = files.model();
      Projected empty = Projected.of(manifest, model, List.of());
      return empty.with(readIndex(files, new GraphFiles(directory), empty.index(), catalog));
    } catch (IOException | RuntimeException e) {
      warn("A gallery''s saved projections are unusable, and will be rebuilt: {0}", e);
      return null;
    }
  }

  /** Each saved graph gets the segment that it was built on, and the other points share one. */
  private static VectorIndex<Entry> readIndex(
      ProjectionFiles files, GraphFiles graphs, VectorIndex<Entry> empty, Catalog catalog)
      throws IOException {
    Map<Long, IndexedVector<Entry>> points = new HashMap<>();
    LongStream.Builder deleted = LongStream.builder();
    files.forEach(
        (write, coordinates) -> {
          Stored stored = catalog.written(write);
          if (stored == null) {
            deleted.add(write);
          }
          Entry entry = stored == null ? DELETED : stored.entry();
          points.put(write, new IndexedVector<>(write, entry, coordinates));
        });
    VectorIndex<Entry> index = empty;
    for (String name : graphs.present(files.graphs())) {
      try {
        index = graphs.read(name, index, key -> requireNonNull(points.remove(key)));
      } catch (IOException | RuntimeException e) {
        warn("A gallery''s saved graph is unusable, and will be built again: {0}", e);
        IOUtils.deleteFilesIgnoringExceptions(graphs.directory(), name);
      }
    }
    long[] deletedKeys = deleted.build().toArray();
    Arrays.stream(deletedKeys).forEach(points::remove);
    return index.with(List.copyOf(points.values()), deletedKeys);
  }

  /** Writes a generation's own folder, and leaves the one that serves as it is. */
  void save(Projected generation, Monitor monitor) {
    worker.run(
        () -> {
          try (Directory directory = folders.open(generation.number())) {
            ProjectionFiles.write(directory, generation, monitor);
          }
        });
  }

  /** Deletes every other generation. Only one that the entries' commit names may be kept so. */
  void deleteAllBut(long generation) {
    worker.run(() -> folders.deleteAllBut(generation));
  }

  /** The same, where a failure only wastes space until the next try. */
  void tidy(long generation) {
    try {
      deleteAllBut(generation);
    } catch (RuntimeException e) {
      warn("Deleting a gallery''s old projections failed: {0}", e);
    }
  }

  /** Saves any new graph, and the writes since the last save if there are enough of them. */
  void checkpoint(Supplier<Projected> published) {
    withFolder(
        published,
        (directory, current) -> {
          Map<String, String> commit;
          try {
            commit = SegmentInfos.readLatestCommit(directory).getUserData();
          } catch (IOException _) {
            ProjectionFiles.write(directory, current, Monitor.NONE);
            return;
          }
          long saved = Manifest.fromMap(commit).lastWrite();
          List<String> graphs = new GraphFiles(directory).present(ProjectionFiles.graphs(commit));
          if (current.manifest().lastWrite() - saved >= WORTH_SAVING
              || !graphs.containsAll(GraphFiles.names(current.index()))) {
            ProjectionFiles.append(directory, current, saved, graphs);
          }
        });
  }

  /** Writes the files again if they are damaged or disagree with the projections in memory. */
  void repair(Supplier<Projected> published) {
    withFolder(
        published,
        (directory, current) -> {
          try (DirectoryReader reader = DirectoryReader.open(directory)) {
            ProjectionFiles files = new ProjectionFiles(reader);
            files.verify();
            for (String name : files.graphs()) {
              new GraphFiles(directory).verify(name);
            }
            files.forEach(
                (write, coordinates) -> {
                  IndexedVector<Entry> point = current.index().get(write);
                  if (point != null && !Arrays.equals(point.vector(), coordinates)) {
                    throw new IllegalStateException("entry " + point.item().id() + " differs");
                  }
                });
          } catch (IOException | RuntimeException e) {
            warn("A gallery''s saved projections are unusable, and will be rebuilt: {0}", e);
            ProjectionFiles.write(directory, current, Monitor.NONE);
          }
        });
  }

  private interface FolderTask {
    void run(Directory directory, Projected current) throws IOException;
  }

  /** Does nothing for a generation that has no model to save. */
  private void withFolder(Supplier<Projected> published, FolderTask task) {
    worker.run(
        () -> {
          Projected current = published.get();
          if (current.manifest().generation().learnedAt() != null) {
            try (Directory directory = folders.open(current.number())) {
              task.run(directory, current);
            }
          }
        });
  }

  private static void warn(String format, Exception cause) {
    System.getLogger("dev.eigendex").log(Level.WARNING, format, cause.getMessage());
  }

  @Override
  public void close() {
    worker.close();
  }
}
