package dev.eigendex.server.rpc;

import io.grpc.Context;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;

/** The bytes of requests and replies that all calls together may hold. */
public final class MemoryBudget {
  private static final MemoryBudget UNLIMITED = new MemoryBudget(Long.MAX_VALUE);

  /** The lease of the current call. A caller in the same process has none. */
  public static final Context.Key<Lease> LEASE = Context.key("memory lease");

  private final long capacity;
  private final AtomicLong used = new AtomicLong();

  public MemoryBudget(long capacity) {
    this.capacity = capacity;
  }

  static Lease currentLease() {
    Lease lease = LEASE.get();
    return lease == null ? UNLIMITED.lease() : lease;
  }

  public Lease lease() {
    return new Lease();
  }

  public long used() {
    return used.get();
  }

  /** One call's share. */
  public final class Lease implements AutoCloseable {
    private final Queue<Long> messages = new ArrayDeque<>();
    private long held;
    private boolean closed;

    /** Takes more of the budget, or throws {@code OVERLOADED}. */
    public synchronized void take(long bytes) {
      if (closed) {
        return;
      }
      if (used.addAndGet(bytes) > capacity) {
        used.addAndGet(-bytes);
        throw Errors.overloaded(
            "the calls under way fill their " + (capacity >> 20) + " MB of memory");
      }
      held += bytes;
    }

    private void release(long bytes) {
      long freed = Math.min(bytes, held);
      held -= freed;
      used.addAndGet(-freed);
    }

    /** Whether a stream should stop reading ahead, and leave the room to others. */
    boolean isTight() {
      return used.get() > capacity / 2;
    }

    /** The part of the whole budget that this call holds. */
    synchronized double share() {
      return (double) held / capacity;
    }

    /** Notes that the next message of the call accounts for so much of what was taken. */
    public synchronized void countMessage(long bytes) {
      messages.add(bytes);
    }

    /** Gives back what the oldest message of a stream took. */
    synchronized void releaseMessage() {
      release(Objects.requireNonNullElse(messages.poll(), 0L));
    }

    @Override
    public synchronized void close() {
      release(held);
      closed = true;
    }
  }
}
