package dev.eigendex.index.kdtree;

/** Receives the candidates of one search, each by its row among the indexed vectors. */
public interface RowCollector {
  /** The distance beyond which a candidate is of no use. It never grows. */
  double radius();

  /** Collecting a row again changes nothing. */
  void collect(int row);
}
