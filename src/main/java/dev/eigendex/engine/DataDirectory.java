package dev.eigendex.engine;

import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.Settings;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The galleries of one directory. */
@SuppressWarnings("DoNotCallSuggester")
public final class DataDirectory {
  private DataDirectory() {}

  public static Galleries open(Path root, RelearnPolicy policy) {
    throw new UnsupportedOperationException("the engine is not built yet");
  }

  public static Gallery openDefault(Path root, @Nullable Settings settings) {
    throw new UnsupportedOperationException("the engine is not built yet");
  }
}
