package dev.eigendex.cli.output;

import java.time.Duration;
import java.util.function.LongSupplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar that appears only on a terminal, and only once the work has taken a while. */
public final class Progress implements AutoCloseable {
  private static final Duration QUIET = Duration.ofMillis(400);
  private static final int COLUMNS = 78;

  private final StatusLine line;
  private final long started = System.nanoTime();
  private @Nullable ProgressBar bar;

  Progress(StatusLine line) {
    this.line = line;
  }

  /**
   * Shows how far a task has come.
   *
   * @param total 0 if unknown. Asked once a task, and only if the bar appears, so it may be costly
   */
  public synchronized void show(String task, long done, LongSupplier total) {
    if (System.nanoTime() - started < QUIET.toNanos() || !line.isAvailable()) {
      return;
    }
    if (bar == null || !bar.getTaskName().equals(task)) {
      close();
      long most = total.getAsLong();
      bar =
          new ProgressBarBuilder()
              .setTaskName(task)
              .setInitialMax(most > 0 ? most : -1)
              .startsFrom(done, Duration.ZERO)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(200)
              .continuousUpdate()
              .setConsumer(new DelegatingProgressBarConsumer(line::draw, COLUMNS))
              .build();
    }
    bar.stepTo(done);
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
      bar = null;
      line.eraseFor(() -> {});
    }
  }
}
