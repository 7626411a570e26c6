package dev.eigendex.bench.wide;

import dev.eigendex.bench.Missing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Watches a JVM's resident anonymous memory: its heap and all that lies off it. Mapped files are
 * left out, since they are the kernel's cache, which it takes back when it needs to.
 */
final class Footprint implements AutoCloseable {
  private static final Pattern ANONYMOUS = Pattern.compile("RssAnon:\\s+(\\d+) kB");
  private static final Pattern TOTAL = Pattern.compile("Total +\\d+ +(\\d+)");

  private final String pid;
  private final AtomicLong peak = new AtomicLong();
  private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor();

  Footprint(Process process) {
    pid = Long.toString(process.pid());
    var _ = resident();
    var _ =
        clock.scheduleAtFixedRate(
            () -> peak.accumulateAndGet(resident(), Math::max), 0, 20, TimeUnit.MILLISECONDS);
  }

  /** The most bytes since the last call. */
  long peak() {
    return Math.max(peak.getAndSet(0), resident());
  }

  /** The bytes of the heap that a full collection leaves. */
  long liveHeap() throws IOException {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    try (var out = new ProcessBuilder(jcmd, pid, "GC.class_histogram").start().inputReader()) {
      return number(TOTAL, out.readAllAsString());
    }
  }

  static long onDisk(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
    }
  }

  private long resident() {
    try {
      return 1024 * number(ANONYMOUS, Files.readString(Path.of("/proc", pid, "status")));
    } catch (IOException e) {
      throw new Missing("memory is read from Linux's /proc, which failed: " + e);
    }
  }

  private static long number(Pattern pattern, String text) {
    return Long.parseLong(pattern.matcher(text).results().findFirst().orElseThrow().group(1));
  }

  @Override
  public void close() {
    clock.close();
  }
}
