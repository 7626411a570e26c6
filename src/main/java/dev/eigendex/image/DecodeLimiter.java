package dev.eigendex.image;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** A fair semaphore on megabytes, which keeps concurrent decodes within half of the heap. */
final class DecodeLimiter {
  static final DecodeLimiter SHARED = new DecodeLimiter(Runtime.getRuntime().maxMemory() / 2);

  private final int megabytes;
  private final Semaphore free;

  DecodeLimiter(long bytes) {
    megabytes = (int) Math.min(Integer.MAX_VALUE, bytes >> 20);
    free = new Semaphore(megabytes, true);
  }

  /** Runs work once its memory is free. Work that needs under a megabyte never waits. */
  <T> T spend(long bytes, Supplier<T> work) {
    long needed = bytes >> 20;
    if (needed == 0) {
      return work.get();
    }
    if (needed > megabytes) {
      throw new EigendexException(
          Reason.LIMIT_EXCEEDED,
          "decoding this picture takes %d MB, past the limit of %d MB, which is half the Java heap"
              .formatted(needed, megabytes));
    }
    // More decodes than cores finish no sooner, and starve the threads that must refuse a flood.
    int taken = Math.max((int) needed, megabytes / Runtime.getRuntime().availableProcessors());
    free.acquireUninterruptibly(taken);
    try {
      return work.get();
    } finally {
      free.release(taken);
    }
  }
}
