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
import dev.eigendex.store.OwnedThreads;
import dev.eigendex.store.StorageErrors;
import dev.eigendex.store.Store;
import dev.eigendex.store.Stores;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The galleries of one set of stores, and the clock by which they re-learn. */
public final class NamedGalleries implements Galleries {
  private static final System.Logger LOG = System.getLogger("dev.eigendex");
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");

  private final Stores stores;
  private final RelearnPolicy policy;
  private final ComputePool pool;
  private final OwnedThreads clockThread = new OwnedThreads("clock");
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(clockThread);

  /** Read without the lock, so that loading one gallery holds up no call to another. */
  private final Map<String, LiveGallery> loaded = new ConcurrentHashMap<>();

  private boolean closed;

  private NamedGalleries(Stores stores, RelearnPolicy policy, @Nullable ForkJoinPool callers) {
    this.stores = stores;
    this.policy = policy;
    pool = new ComputePool(callers, policy.cpuShare());
  }

  /** Takes over the stores, and closes them when it is closed. */
  public static NamedGalleries open(
      Stores stores, RelearnPolicy policy, @Nullable ForkJoinPool callers) {
    NamedGalleries galleries = new NamedGalleries(stores, policy, callers);
    if (!policy.interval().isZero()) {
      long interval = Math.max(1, policy.interval().toMillis());
      var _ =
          galleries.clock.scheduleWithFixedDelay(
              galleries::tick, interval, interval, TimeUnit.MILLISECONDS);
    }
    return galleries;
  }

  /** Returns the default gallery, made if need be, which closes all this when it is closed. */
  Gallery soleDefault(Settings ifNew) {
    if (!stores.exists(DEFAULT_NAME)) {
      createStore(DEFAULT_NAME, ifNew);
    }
    return load(DEFAULT_NAME, this::close);
  }

  @Override
  public void ping() {
    stores.ping();
  }

  @Override
  public void describeHolder(String description) {
    stores.describeHolder(description);
  }

  @Override
  public List<String> names() {
    return translating(stores::names).stream().filter(NAME.asMatchPredicate()).sorted().toList();
  }

  @Override
  public synchronized Gallery create(String name, Settings settings) {
    requireRoomFor(name, false);
    createStore(name, settings);
    return get(name);
  }

  private void createStore(String name, Settings settings) {
    Blueprint blueprint = new Blueprint(settings, Masters.side(settings.frame()));
    StorageErrors.run(
        () -> {
          try (Stores.Staged staged = stores.stage(name, blueprint)) {
            staged.publish(false);
          }
        });
  }

  @Override
  public Gallery get(String name) {
    LiveGallery gallery = loaded.get(name);
    if (gallery != null && gallery.withdrawn()) {
      forget(name, gallery);
      gallery = null;
    }
    if (gallery != null) {
      return gallery;
    }
    stores.ping(); // Or callers would queue for the lock, each to find the stores away.
    return load(name, () -> {});
  }

  private void forget(String name, LiveGallery gallery) {
    if (loaded.remove(name, gallery)) {
      gallery.shutDown();
    }
  }

  private synchronized LiveGallery load(String name, Runnable onClose) {
    LiveGallery gallery = loaded.get(name);
    if (gallery == null) {
      requireExisting(name);
      Store store = translating(() -> stores.open(name));
      gallery = new LiveGallery(store, new Learner(store, policy, pool), pool, onClose);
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
    StorageErrors.run(() -> stores.delete(name));
  }

  @Override
  public Gallery restore(String name, InputStream backup, boolean replace) {
    requireRoomFor(name, replace);
    StorageErrors.run(
        () -> {
          Backup.Reader reader = new Backup.Reader(backup);
          try (Stores.Staged staged = stores.stage(name, reader.blueprint())) {
            try (Store store = staged.open();
                Learner learner = new Learner(store, policy, pool)) {
              reader.copyTo(store);
              var _ = learner.learn().await();
            }
            reader.confirmEnd();
            install(staged, name, replace);
          }
        });
    return get(name);
  }

  private synchronized void install(Stores.Staged staged, String name, boolean replace)
      throws IOException {
    requireRoomFor(name, replace);
    unload(name);
    staged.publish(replace);
  }

  private void unload(String name) {
    LiveGallery gallery = loaded.remove(name);
    if (gallery != null) {
      gallery.shutDown();
    }
  }

  private void tick() {
    attempt(this::openShared);
    loaded.values().forEach(gallery -> attempt(gallery::tick));
  }

  /** Any process may have to re-learn a gallery that another made, and none one that is gone. */
  private void openShared() {
    if (stores.shared()) {
      Stream.concat(names().stream(), loaded.keySet().stream())
          .distinct()
          .forEach(name -> attempt(() -> get(name)));
    }
  }

  /** A periodic task that throws is never run again, so no step of a tick may. */
  private static void attempt(Runnable step) {
    try {
      step.run();
    } catch (EigendexException e) {
      // An outage, or a gallery that has closed or cannot open, which its callers are told of.
      LOG.log(Level.DEBUG, "A gallery is left until the next interval", e);
    } catch (RuntimeException | Error e) {
      LOG.log(Level.WARNING, "Checking for due re-learns failed, and will be tried again", e);
    }
  }

  private synchronized void requireRoomFor(String name, boolean replace) {
    requireUsable(name);
    if (!stores.exists(name)) {
      Limits.require(names().size() + 1L, Limits.GALLERIES, "galleries");
    } else if (!replace) {
      throw StorageErrors.galleryExists(name);
    }
  }

  private void requireExisting(String name) {
    requireUsable(name);
    // By listing, lest a file system that ignores case open one folder under two names.
    if (!names().contains(name)) {
      throw StorageErrors.noGallery(name);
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
  public void close() {
    try {
      closeStores();
    } finally {
      clockThread.stop(clock); // Outside the lock, for which a tick may be waiting.
    }
  }

  private synchronized void closeStores() {
    if (closed) {
      return;
    }
    closed = true;
    clock.shutdown();
    StorageErrors.run(
        () -> {
          try (stores) {
            List.copyOf(loaded.keySet()).forEach(this::unload);
          }
        });
  }
}
