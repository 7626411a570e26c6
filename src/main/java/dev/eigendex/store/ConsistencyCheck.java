package dev.eigendex.store;

import dev.eigendex.EigendexException;
import dev.eigendex.Entry;
import dev.eigendex.Pixels;
import dev.eigendex.eigenspace.Projection;
import dev.eigendex.eigenspace.Vectors;
import dev.eigendex.model.Model;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.apache.lucene.util.IORunnable;

/**
 * Compares what a store keeps with what it serves, and collects the problems. The store pairs its
 * records up, a page at a time and on any threads.
 */
public final class ConsistencyCheck {
  private static final int MOST_PROBLEMS = 1000;

  /** Projections made on another machine may differ in their last bits. */
  private static final double TOLERANCE = 1e-4;

  /**
   * A served entry and its projection, with the stored entry of the same write.
   *
   * @param master throws if the picture is damaged
   */
  public record Pair(Entry served, float[] vector, Entry stored, Supplier<Pixels> master) {}

  private final Model model;
  private final NavigableSet<String> problems = new TreeSet<>();

  public ConsistencyCheck(Model model) {
    this.model = model;
  }

  /** Projects the stored pictures again, and compares the results with the served projections. */
  public void compare(List<Pair> page) {
    List<Pair> intact = new ArrayList<>();
    List<Pixels> masters = new ArrayList<>();
    for (Pair pair : page) {
      if (!pair.served().equals(pair.stored())) {
        notStored(pair.served());
        continue;
      }
      attempt(
          () -> {
            masters.add(pair.master().get());
            intact.add(pair);
          });
    }
    if (model.components() == 0) {
      return; // A generation that lost its model may still hold that model's projections.
    }
    Iterator<Projection> expected = model.projectEntries(masters).iterator();
    for (Pair pair : intact) {
      float[] coordinates = expected.next().coordinates();
      if (pair.vector().length != coordinates.length
          || !(Vectors.distance(pair.vector(), coordinates) <= TOLERANCE)) {
        report(pair.served(), "has a projection that is not its picture's");
      }
    }
  }

  public void notStored(Entry served) {
    report(served, "is served but not stored");
  }

  public void notProjected(Entry stored) {
    report(stored, "has no projection");
  }

  /** Runs a check that fails by throwing, and goes on after it. */
  public void attempt(IORunnable check) {
    try {
      check.run();
    } catch (IOException | EigendexException e) {
      report(String.valueOf(StorageErrors.translate(e).getMessage()));
    }
  }

  public void report(Entry entry, String problem) {
    report("entry " + entry.id() + " " + problem);
  }

  public synchronized void report(String problem) {
    problems.add(problem);
    if (problems.size() > MOST_PROBLEMS) {
      problems.removeLast();
    }
  }

  public synchronized List<String> problems() {
    return List.copyOf(problems);
  }
}
