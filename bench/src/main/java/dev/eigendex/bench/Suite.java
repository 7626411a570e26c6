package dev.eigendex.bench;

/** One benchmark: the product against a peer or a floor, in the same run. */
public interface Suite {
  String name();

  /** One line for the list of suites. */
  String description();

  /** Prints its measurements to standard output as it goes, and returns their sum. */
  Score run() throws Exception;
}
