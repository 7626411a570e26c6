package dev.eigendex;

import java.util.function.Function;
import java.util.function.Supplier;

/** The result for one item of a batch, which fails without failing the others. */
public sealed interface Outcome<T> {
  record Success<T>(T value) implements Outcome<T> {}

  record Failure<T>(EigendexException error) implements Outcome<T> {}

  static <T> Outcome<T> of(Supplier<T> work) {
    try {
      return new Success<>(work.get());
    } catch (EigendexException e) {
      return new Failure<>(e);
    }
  }

  /** Returns the value, or throws the item's error. */
  default T get() {
    return switch (this) {
      case Success<T>(T value) -> value;
      case Failure<T>(EigendexException error) -> throw error;
    };
  }

  default <R> Outcome<R> map(Function<T, R> next) {
    return of(() -> next.apply(get()));
  }
}
