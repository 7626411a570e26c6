package dev.eigendex.store;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Keeps the stores of named galleries. One appears, is replaced or goes in a single step. */
public interface Stores extends Closeable {
  /** In any order, and perhaps with names that are no gallery's. */
  List<String> names() throws IOException;

  /** Whether the name is taken, which on some file systems it is by one in another case. */
  boolean exists(String name);

  Store open(String name) throws IOException;

  void delete(String name) throws IOException;

  /** Makes an empty gallery that does not have its name yet. */
  Staged stage(String name, Blueprint blueprint) throws IOException;

  /** Closing it discards it, unless it was published. */
  interface Staged extends Closeable {
    Store open() throws IOException;

    /** Gives it its name. Neither it nor a gallery that it replaces may be open here. */
    void publish(boolean replace) throws IOException;
  }

  /** Whether other processes create, change and drop the same galleries. */
  default boolean shared() {
    return false;
  }

  /** Throws unless the stores can be reached now. */
  default void ping() {}

  /** Tells a process that is locked out what holds the stores. */
  default void describeHolder(String description) {}
}
