package dev.eigendex;

import dev.eigendex.engine.DataDirectory;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ForkJoinPool;

/**
 * The named galleries of one data directory, which one instance holds at a time. A name is 1 to 64
 * ASCII letters, digits, dots, dashes and underscores, and starts with a letter or digit.
 */
public interface Galleries extends AutoCloseable {
  String DEFAULT_NAME = "default";

  static Galleries open(Path dataDirectory) {
    return open(dataDirectory, RelearnPolicy.DEFAULTS);
  }

  static Galleries open(Path dataDirectory, RelearnPolicy policy) {
    return DataDirectory.open(dataDirectory, policy, null);
  }

  /**
   * Runs batches, checks and re-learns on this pool, whose size then takes the place of the
   * policy's CPU share. The pool stays the caller's, to shut down after these have closed.
   */
  static Galleries open(Path dataDirectory, RelearnPolicy policy, ForkJoinPool pool) {
    return DataDirectory.open(dataDirectory, policy, Objects.requireNonNull(pool));
  }

  /** Tells a second writer what holds this directory, such as "a server on 127.0.0.1:7700". */
  void describeHolder(String description);

  /** Throws unless the galleries can be reached now, as those of a data directory always can. */
  default void ping() {}

  /** Returns the names in order. */
  List<String> names();

  Gallery create(String name, Settings settings);

  /** Returns an existing gallery, loading it on first use. */
  Gallery get(String name);

  /** Deletes a gallery and all its files. */
  void drop(String name);

  /**
   * Makes a learned gallery from a {@linkplain Gallery#backup backup}. Nothing changes until the
   * whole backup is verified.
   *
   * @param replace whether an existing gallery of that name may be overwritten
   */
  Gallery restore(String name, InputStream backup, boolean replace);

  /** Cancels re-learns and releases the directory. Every acknowledged write is already durable. */
  @Override
  void close();
}
