package dev.eigendex.server.rpc;

import dev.eigendex.Outcome;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/** Hands a batch to the library without letting one malformed item fail the rest. */
final class PartialBatch {
  private PartialBatch() {}

  /** Returns an outcome for each message, in order. */
  static <M, T, R> List<Outcome<R>> run(
      List<M> messages, Function<M, T> parse, Function<List<T>, List<Outcome<R>>> work) {
    List<Outcome<T>> parsed =
        messages.stream().map(message -> Outcome.of(() -> parse.apply(message))).toList();
    List<T> valid =
        parsed.stream().filter(item -> item instanceof Outcome.Success).map(Outcome::get).toList();
    Iterator<Outcome<R>> results = work.apply(valid).iterator();
    List<Outcome<R>> outcomes = new ArrayList<>(parsed.size());
    for (Outcome<T> item : parsed) {
      outcomes.add(item.map(_ -> results.next().get()));
    }
    return outcomes;
  }
}
