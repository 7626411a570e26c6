package dev.eigendex.bench.server;

import dev.eigendex.bench.FashionMnist;
import dev.eigendex.client.AsyncGallery;
import dev.eigendex.client.CallException;
import dev.eigendex.client.Images;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.image.Png;
import dev.eigendex.v1.Enrollment;
import dev.eigendex.v1.Image;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;

/** Nine searches to each enrollment, of pictures that cost the server far more than the sender. */
final class Load {
  private static final int ENLARGEMENT = 48;

  final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
  private final AsyncGallery gallery;
  private final List<Image> pictures;
  private final AtomicInteger calls = new AtomicInteger();

  Load(RemoteGallery gallery) throws IOException {
    this.gallery = gallery.async();
    pictures = FashionMnist.queries().stream().limit(49).map(Load::enlarged).toList();
  }

  /** Returns the calls answered each second while so many are always under way. */
  double capacity(int concurrent, Duration time) throws InterruptedException {
    Semaphore room = new Semaphore(concurrent);
    LongAdder answered = new LongAdder();
    for (long end = System.nanoTime() + time.toNanos(); System.nanoTime() < end; ) {
      room.acquire();
      var _ = next().thenRun(answered::increment).whenComplete((_, _) -> room.release());
    }
    double rate = answered.sum() * 1e9 / time.toNanos();
    room.acquire(concurrent);
    return rate;
  }

  /** Sends at a fixed rate whatever comes back, and counts how the calls ended. */
  Map<String, Long> flood(double perSecond, Duration time) throws InterruptedException {
    Map<String, Long> endings = new ConcurrentHashMap<>();
    int total = (int) (perSecond * time.toSeconds());
    CountDownLatch unanswered = new CountDownLatch(total);
    long start = System.nanoTime();
    for (int sent = 0; sent < total; sent++) {
      LockSupport.parkNanos(start + (long) (sent * 1e9 / perSecond) - System.nanoTime());
      var _ =
          next()
              .handle((_, error) -> error == null ? "OK" : describe(error))
              .thenAccept(ending -> endings.merge(ending, 1L, Long::sum))
              .thenRun(unanswered::countDown);
    }
    System.out.printf(
        Locale.ROOT, "Sent %,.0f calls a second%n", total * 1e9 / (System.nanoTime() - start));
    unanswered.await();
    return endings;
  }

  /** Returns the median milliseconds of lone searches. */
  double latency() {
    double[] millis = new double[201];
    for (int i = 0; i < millis.length; i++) {
      long start = System.nanoTime();
      var _ = gallery.search(pictures.get(i % pictures.size()), 10).join();
      millis[i] = (System.nanoTime() - start) / 1e6;
    }
    Arrays.sort(millis);
    return millis[millis.length / 2];
  }

  private CompletableFuture<?> next() {
    int number = calls.getAndIncrement();
    Image picture = pictures.get(number % pictures.size());
    if (number % 10 > 0) {
      return gallery.search(picture, 10);
    }
    return gallery
        .enroll(Enrollment.newBuilder().setId("load" + number).setImage(picture).build())
        .thenAccept(enrolled -> acknowledged.add(enrolled.getEntry().getId()));
  }

  private static String describe(Throwable error) {
    Throwable cause = error instanceof CompletionException ? error.getCause() : error;
    return cause instanceof CallException failed ? failed.reason().name() : error.toString();
  }

  /** A PNG of nearly two megapixels in a few kilobytes. */
  private static Image enlarged(dev.eigendex.Pixels small) {
    int side = small.width() * ENLARGEMENT;
    byte[] samples = new byte[side * side];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = small.samples()[i / side / ENLARGEMENT * small.width() + i % side / ENLARGEMENT];
    }
    return Images.of(Png.encode(new dev.eigendex.Pixels(side, side, 1, samples)));
  }
}
