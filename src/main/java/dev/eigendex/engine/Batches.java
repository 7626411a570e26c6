package dev.eigendex.engine;

import dev.eigendex.Outcome;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/** Steps over a batch in which an item that fails drops out and keeps its place. */
final class Batches {
  private Batches() {}

  /** Takes each item by itself, in parallel. */
  static <T, R> List<Outcome<R>> each(List<T> items, Function<T, R> step) {
    return map(items, item -> Outcome.of(() -> step.apply(item)));
  }

  /** Takes the items that have not failed in one call, which returns a result for each. */
  static <T, R> List<Outcome<R>> together(List<Outcome<T>> items, Function<List<T>, List<R>> step) {
    List<T> values = new ArrayList<>();
    for (Outcome<T> item : items) {
      if (item instanceof Outcome.Success<T>(T value)) {
        values.add(value);
      }
    }
    Iterator<R> results = (values.isEmpty() ? List.<R>of() : step.apply(values)).iterator();
    List<Outcome<R>> outcomes = new ArrayList<>();
    items.forEach(item -> outcomes.add(item.map(_ -> results.next())));
    return outcomes;
  }

  static <T, R> List<R> map(List<T> items, Function<T, R> step) {
    return items.size() == 1
        ? List.of(step.apply(items.getFirst()))
        : items.parallelStream().map(step).toList();
  }
}
