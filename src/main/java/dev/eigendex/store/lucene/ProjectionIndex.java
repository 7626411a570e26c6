package dev.eigendex.store.lucene;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Entry;
import dev.eigendex.index.Point;
import dev.eigendex.model.Model;
import dev.eigendex.store.Generation;
import dev.eigendex.store.Monitor;
import dev.eigendex.store.Worker;
import java.io.Closeable;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the current generation on disk, so that a restart learns nothing, and serves its graph. It
 * may lag behind the entries or be lost altogether, since all of it can be derived from them.
 */
final class ProjectionIndex implements Closeable {
  /** Fewer writes than this are quicker to project at the next start than to keep saving. */
  private static final int WORTH_SAVING = 1000;

  private final Directory directory;
  private final Worker worker = new Worker("projections");

  /** Saves and closes that are waiting, for which a graph under construction gives way. */
  private final AtomicInteger urgent = new AtomicInteger();

  /** What the files hold, if that is known. */
  private volatile @Nullable Manifest saved;

  private volatile @Nullable Graph graph;

  ProjectionIndex(Directory directory) {
    this.directory = directory;
  }

  /** Returns the saved state of the generation that {@code truth} names, unless it is unusable. */
  @Nullable Projected load(Manifest truth, Catalog catalog) {
    try (DirectoryReader reader = DirectoryReader.open(directory)) {
      ProjectionFiles files = new ProjectionFiles(reader);
      Manifest manifest = files.manifest();
      if (!manifest.generation().equals(truth.generation())
          || manifest.lastWrite() > truth.lastWrite()) {
        throw new IOException("it is of another generation");
      }
      files.verify();
      Model model = files.model();
      List<Point<Entry>> points = new ArrayList<>();
      files.forEach(
          (write, coordinates) -> {
            Stored stored = catalog.written(write);
            if (stored != null) {
              points.add(new Point<>(write, stored.entry(), coordinates));
            }
          });
      points.sort(Comparator.comparingLong(Point::key));
      saved = manifest;
      return Projected.of(manifest, model, points);
    } catch (IOException | RuntimeException e) {
      warn(e);
      return null;
    }
  }

  void save(Projected generation, Monitor monitor) {
    urgent.incrementAndGet();
    try {
      worker.run(() -> rewrite(generation, false, monitor));
    } finally {
      urgent.decrementAndGet();
    }
  }

  void checkpoint(Projected current) {
    Manifest old = savedOf(current);
    if (old == null) {
      save(current, Monitor.NONE);
    } else if (current.manifest().lastWrite() - old.lastWrite() >= WORTH_SAVING) {
      worker.run(
          () -> {
            Manifest now = savedOf(current);
            if (now != null && now.lastWrite() < current.manifest().lastWrite()) {
              saved = null;
              ProjectionFiles.append(directory, current, now.lastWrite());
              saved = current.manifest();
            }
          });
    }
  }

  /** Writes the files again if they are damaged or disagree with the projections in memory. */
  void repair(Projected current) {
    worker.run(
        () -> {
          if (savedOf(current) == null) {
            return;
          }
          try (DirectoryReader reader = DirectoryReader.open(directory)) {
            ProjectionFiles files = new ProjectionFiles(reader);
            files.verify();
            files.forEach(
                (write, coordinates) -> {
                  Point<Entry> point = current.forest().get(write);
                  if (point != null && !Arrays.equals(point.vector(), coordinates)) {
                    throw new IllegalStateException("entry " + point.item().id() + " differs");
                  }
                });
          } catch (IOException | RuntimeException e) {
            warn(e);
            rewrite(current, false, Monitor.NONE);
          }
        });
  }

  /**
   * Returns the graph of a generation, waiting while it is built, or null if the generation is
   * being replaced. Building takes a hundred times as long as the tree, so only a search that asks
   * for the graph starts it.
   */
  @Nullable Graph graph(Projected current) {
    Graph ready = graphOf(current.manifest().generation());
    return ready != null ? ready : worker.call(() -> openGraph(current) ? graph : null);
  }

  private boolean openGraph(Projected current) throws IOException {
    if (graphOf(current.manifest().generation()) != null) {
      return true;
    }
    if (savedOf(current) == null) {
      return false;
    }
    try {
      if (!ProjectionFiles.hasGraph(directory)) {
        rewrite(current, true, (_, _, _) -> giveWay());
      }
    } catch (EigendexException e) {
      if (e.reason() == Reason.CANCELLED) {
        return false;
      }
      throw e;
    }
    graph = Graph.open(directory);
    return true;
  }

  private void giveWay() {
    if (urgent.get() > 0) {
      throw new EigendexException(Reason.CANCELLED, "the generation is being replaced");
    }
  }

  private void rewrite(Projected generation, boolean withGraph, Monitor monitor)
      throws IOException {
    try {
      ProjectionFiles.write(directory, generation, withGraph, monitor);
    } catch (IOException e) {
      saved = null; // The commit may or may not have happened.
      throw e;
    }
    saved = generation.manifest();
    IOUtils.close(graph);
    graph = null;
  }

  private @Nullable Manifest savedOf(Projected current) {
    Manifest manifest = saved;
    return manifest != null && manifest.generation().equals(current.manifest().generation())
        ? manifest
        : null;
  }

  private @Nullable Graph graphOf(Generation generation) {
    Graph open = graph;
    return open != null && open.generation().equals(generation) ? open : null;
  }

  private static void warn(Exception cause) {
    System.getLogger("dev.eigendex")
        .log(
            Level.WARNING,
            "A gallery''s saved projections are unusable, and will be rebuilt: {0}",
            cause.getMessage());
  }

  @Override
  public void close() throws IOException {
    urgent.incrementAndGet();
    worker.close();
    IOUtils.close(graph, directory);
  }
}
