package dev.eigendex.engine;

import static dev.eigendex.store.StorageErrors.translating;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Limits;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.Settings;
import dev.eigendex.image.Masters;
import dev.eigendex.store.Backup;
import dev.eigendex.store.Blueprint;
import dev.eigendex.store.StorageErrors;
import dev.eigendex.store.Store;
import dev.eigendex.store.lucene.GalleryFolders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The galleries of one directory, and the clock by which they re-learn. */
public final class DataDirectory implements Galleries {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");

  private final GalleryFolders folders;
  private final RelearnPolicy policy;
  private final Background background;
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("eigendex-clock").daemon().factory());

  /** Read without the lock, so that loading one gallery holds up no call to another. */
  private final Map<String, LiveGallery> loaded = new ConcurrentHashMap<>();

  private boolean closed;

  private DataDirectory(GalleryFolders folders, RelearnPolicy policy) {
    this.folders = folders;
    this.policy = policy;
    background = new Background(policy.cpuShare());
  }

  public static DataDirectory open(Path root, RelearnPolicy policy) {
    DataDirectory directory =
        new DataDirectory(translating(() -> new GalleryFolders(root)), policy);
    if (!policy.interval().isZero()) {
      long interval = Math.max(1, policy.interval().toMillis());
      var _ =
          directory.clock.scheduleWithFixedDelay(
              directory::tick, interval, interval, TimeUnit.MILLISECONDS);
    }
    return directory;
  }

  /** Returns the default gallery, which closes its directory when it is closed. */
  public static Gallery openDefault(Path root, @Nullable Settings settings) {
    DataDirectory directory = open(root, RelearnPolicy.DEFAULTS);
    try {
      if (!directory.folders.exists(DEFAULT_NAME)) {
        directory.createFolder(DEFAULT_NAME, settings != null ? settings : Settings.DEFAULTS);
      }
      Gallery gallery = directory.load(DEFAULT_NAME, directory::close);
      if (settings != null && !settings.equals(gallery.settings())) {
        throw new EigendexException(
            Reason.SETTINGS_CONFLICT,
            "the gallery has %s, not %s; reindex it to change them"
                .formatted(gallery.settings(), settings));
      }
      return gallery;
    } catch (RuntimeException e) {
      directory.close();
      throw e;
    }
  }

  @Override
  public void describeHolder(String description) {
    folders.describeHolder(description);
  }

  @Override
  public List<String> names() {
    return translating(folders::names).stream().filter(NAME.asMatchPredicate()).sorted().toList();
  }

  @Override
  public synchronized Gallery create(String name, Settings settings) {
    requireRoomFor(name, false);
    createFolder(name, settings);
    return get(name);
  }

  private void createFolder(String name, Settings settings) {
    Blueprint blueprint = new Blueprint(settings, Masters.side(settings.frame()));
    StorageErrors.run(
        () -> {
          try (GalleryFolders.Staged staged = folders.stage(blueprint)) {
            staged.publish(name);
          }
        });
  }

  @Override
  public Gallery get(String name) {
    LiveGallery gallery = loaded.get(name);
    return gallery != null ? gallery : load(name, () -> {});
  }

  private synchronized LiveGallery load(String name, Runnable onClose) {
    LiveGallery gallery = loaded.get(name);
    if (gallery == null) {
      requireExisting(name);
      Store store = translating(() -> folders.open(name));
      gallery = new LiveGallery(store, new Learner(store, policy, background), onClose);
      loaded.put(name, gallery);
      if (store.snapshot().generation().lost()) {
        var _ = gallery.learn(); // Searches wait for it, and a failure shows in the status.
      }
    }
    return gallery;
  }

  @Override
  public synchronized void drop(String name) {
    requireExisting(name);
    unload(name);
    StorageErrors.run(() -> folders.delete(name));
  }

  @Override
  public Gallery restore(String name, InputStream backup, boolean replace) {
    requireRoomFor(name, replace);
    StorageErrors.run(
        () -> {
          Backup.Reader reader = new Backup.Reader(backup);
          try (GalleryFolders.Staged staged = folders.stage(reader.blueprint())) {
            try (Store store = staged.open();
                Learner learner = new Learner(store, policy, background)) {
              reader.copyTo(store);
              var _ = learner.learn().await();
            }
            reader.confirmEnd();
            install(staged, name, replace);
          }
        });
    return get(name);
  }

  private synchronized void install(GalleryFolders.Staged staged, String name, boolean replace)
      throws IOException {
    requireRoomFor(name, replace);
    unload(name);
    staged.publish(name);
  }

  private void unload(String name) {
    LiveGallery gallery = loaded.remove(name);
    if (gallery != null) {
      gallery.shutDown();
    }
  }

  private synchronized void tick() {
    loaded.values().forEach(LiveGallery::tick);
  }

  private synchronized void requireRoomFor(String name, boolean replace) {
    requireUsable(name);
    if (!folders.exists(name)) {
      Limits.require(names().size() + 1L, Limits.GALLERIES, "galleries");
    } else if (!replace) {
      throw new EigendexException(Reason.GALLERY_EXISTS, "the gallery " + name + " already exists");
    }
  }

  private void requireExisting(String name) {
    requireUsable(name);
    // By listing, lest a file system that ignores case open one folder under two names.
    if (!names().contains(name)) {
      throw new EigendexException(Reason.GALLERY_NOT_FOUND, "there is no gallery named " + name);
    }
  }

  private void requireUsable(String name) {
    if (closed) {
      throw StorageErrors.closed();
    }
    if (!NAME.matcher(name).matches()) {
      throw new EigendexException(
          Reason.INVALID_ARGUMENT,
          "a gallery's name must be 1 to 64 ASCII letters, digits, dots, dashes and underscores,"
              + " starting with a letter or digit");
    }
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    clock.shutdown();
    StorageErrors.run(
        () -> {
          try (folders) {
            List.copyOf(loaded.keySet()).forEach(this::unload);
          }
        });
  }
}
