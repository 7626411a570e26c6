package dev.eigendex.store.lucene;

import dev.eigendex.Entry;
import dev.eigendex.index.VectorIndex;
import dev.eigendex.store.Worker;
import java.io.Closeable;
import java.lang.System.Logger.Level;
import java.util.concurrent.CancellationException;
import java.util.function.UnaryOperator;

/**
 * Merges a gallery's large segments and builds their graphs, while searches and writes go on. A
 * graph takes twenty times as long as its tree, so none is built until a search asks for one.
 */
final class BackgroundMerger implements Closeable {
  private final Ledger ledger;
  private final ProjectionIndex files;
  private final Worker worker = new Worker("merger");
  private volatile boolean graphsWanted;
  private volatile boolean closed;
  private boolean scheduled;

  /** A generation whose graph did not fit in the heap, and is not tried again. */
  private volatile long refused = -1;

  BackgroundMerger(Ledger ledger, ProjectionIndex files) {
    this.ledger = ledger;
    this.files = files;
    graphsWanted = ledger.published().hasGraph();
  }

  /** Starts whatever work is due. Called after each change to the published projections. */
  synchronized void schedule() {
    Projected now = ledger.published();
    if (!scheduled && !closed && now.index().needsMerge(buildsGraphs(now))) {
      scheduled = true;
      var _ = worker.submit(this::step).whenComplete((more, _) -> finished(more != null && more));
    }
  }

  private synchronized void finished(boolean goOn) {
    scheduled = false;
    if (goOn) {
      schedule();
    }
  }

  /** From now on every large segment gets a graph. */
  void requestGraphs() {
    if (!graphsWanted) {
      graphsWanted = true;
      schedule();
    }
  }

  /** Returns the published projections once they have a graph, or cannot get one. */
  Projected awaitGraph() {
    requestGraphs();
    Projected now = ledger.published();
    while (now.index().lacksGraph() && buildsGraphs(now) && !closed && worker.call(this::step)) {
      now = ledger.published();
    }
    return now;
  }

  /** Gives a generation its graph before it serves, if the one that it replaces has one. */
  Projected withGraphs(Projected next, Runnable checkCancelled) {
    try {
      return next.with(next.index().merged(ledger.published().hasGraph(), checkCancelled));
    } catch (OutOfMemoryError _) {
      return next; // There will be more room once the old generation has gone.
    }
  }

  private boolean buildsGraphs(Projected now) {
    return graphsWanted && now.number() != refused;
  }

  /** Does one merge, if one is due. Returns false if it failed. */
  private boolean step() {
    Projected start = ledger.published();
    boolean withGraphs = buildsGraphs(start);
    try {
      if (!closed && start.index().needsMerge(withGraphs)) {
        long generation = start.number();
        UnaryOperator<VectorIndex<Entry>> install =
            start.index().merge(withGraphs, () -> checkCancelled(generation));
        ledger.updateIndex(install);
        if (withGraphs) {
          files.checkpoint(ledger::published);
        }
      }
      return true;
    } catch (CancellationException _) {
      return true;
    } catch (RuntimeException | OutOfMemoryError e) {
      if (withGraphs && e instanceof OutOfMemoryError) {
        refused = start.number();
      }
      System.getLogger("dev.eigendex")
          .log(Level.WARNING, "Building or saving a search index failed: {0}", e.toString());
      return false;
    }
  }

  private void checkCancelled(long generation) {
    if (closed || ledger.published().number() != generation) {
      throw new CancellationException();
    }
  }

  /** Abandons a graph that is being built. */
  @Override
  public void close() {
    synchronized (this) {
      closed = true;
    }
    worker.close();
  }
}
