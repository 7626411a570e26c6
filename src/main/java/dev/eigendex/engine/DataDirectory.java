package dev.eigendex.engine;

import static dev.eigendex.store.StorageErrors.translating;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Gallery;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.Settings;
import dev.eigendex.store.lucene.GalleryFolders;
import java.nio.file.Path;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/** Opens galleries on the embedded store. */
public final class DataDirectory {
  private DataDirectory() {}

  public static NamedGalleries open(Path root, RelearnPolicy policy, @Nullable ForkJoinPool pool) {
    return NamedGalleries.open(translating(() -> new GalleryFolders(root)), policy, pool);
  }

  /** Returns the default gallery, which closes its directory when it is closed. */
  public static Gallery openDefault(Path root, @Nullable Settings settings) {
    NamedGalleries galleries = open(root, RelearnPolicy.DEFAULTS, null);
    try {
      Gallery gallery = galleries.soleDefault(settings != null ? settings : Settings.DEFAULTS);
      if (settings != null && !settings.equals(gallery.settings())) {
        throw new EigendexException(
            Reason.SETTINGS_CONFLICT,
            "the gallery has %s, not %s; reindex it to change them"
                .formatted(gallery.settings(), settings));
      }
      return gallery;
    } catch (RuntimeException e) {
      galleries.close();
      throw e;
    }
  }
}
