package dev.eigendex.index;

import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A tree's mesh, built in the background once it is asked for. It is only a shortcut, so the
 * collector may take it back when memory runs short.
 */
final class LazyMesh {
  /** A smaller tree is as quick as its mesh. */
  static final int FEWEST_POINTS = 4096;

  /** An eighth of the heap, and no more than an array holds. */
  private static final long MOST_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 8, 8L << 30);

  /** One thread for all forests, which ends when it is idle. */
  private static final Executor BUILDER =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Thread.ofPlatform().name("eigendex-mesh").daemon().factory());

  private final Tree tree;
  private final float[][] vectors;
  private final boolean worthwhile;
  private final AtomicBoolean ordered = new AtomicBoolean();
  private volatile SoftReference<@Nullable Mesh> mesh = new SoftReference<>(null);

  LazyMesh(Tree tree, float[][] vectors) {
    this.tree = tree;
    this.vectors = vectors;
    worthwhile =
        vectors.length >= FEWEST_POINTS
            && Mesh.bytes(vectors.length, tree.extent().dimensions()) < MOST_BYTES;
  }

  /** Returns null until the mesh is ready. */
  @Nullable Mesh get() {
    Mesh ready = mesh.get();
    if (ready == null && worthwhile && ordered.compareAndSet(false, true)) {
      WeakReference<LazyMesh> owner = new WeakReference<>(this);
      BUILDER.execute(() -> build(owner));
    }
    return ready;
  }

  /** Holds the owner weakly, so as to stop when no forest has its tree any more. */
  private static void build(WeakReference<LazyMesh> owner) {
    try {
      // It may have been ordered again just as it was finished.
      if (alive(owner).mesh.get() == null) {
        Mesh built = new Mesh(alive(owner).tree, alive(owner).vectors, () -> requireAlive(owner));
        alive(owner).mesh = new SoftReference<>(built);
      }
      alive(owner).ordered.set(false);
    } catch (CancellationException _) {
      // Nobody is left to use it.
    }
  }

  /** Does not get the owner, which would keep it alive through each concurrent collection. */
  private static void requireAlive(WeakReference<LazyMesh> owner) {
    if (owner.refersTo(null)) {
      throw new CancellationException();
    }
  }

  private static LazyMesh alive(WeakReference<LazyMesh> owner) {
    LazyMesh lazy = owner.get();
    if (lazy == null) {
      throw new CancellationException();
    }
    return lazy;
  }
}
