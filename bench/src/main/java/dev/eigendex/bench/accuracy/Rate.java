package dev.eigendex.bench.accuracy;

/** So many out of so many. Out of none it is not a number, which meets no target. */
record Rate(long count, long total) {
  double percent() {
    return 100.0 * count / total;
  }

  @Override
  public String toString() {
    return count + "/" + total;
  }
}
