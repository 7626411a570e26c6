package dev.eigendex.server.http;

import dev.eigendex.EigendexException;
import dev.eigendex.Galleries;
import dev.eigendex.Outcome;
import dev.eigendex.Status;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The state of each gallery, read afresh for each scrape. */
final class GalleryGauges {
  private record Reading(MultiGauge gauge, ToDoubleFunction<Status> value) {}

  private final Galleries galleries;
  private final MultiGauge up;
  private final List<Reading> readings;

  GalleryGauges(Galleries galleries, MeterRegistry registry) {
    this.galleries = galleries;
    Function<String, MultiGauge> gauge =
        name -> MultiGauge.builder("eigendex." + name).register(registry);
    up = gauge.apply("gallery.up");
    readings =
        List.of(
            new Reading(gauge.apply("images"), Status::images),
            new Reading(gauge.apply("labels"), Status::labels),
            new Reading(gauge.apply("components"), Status::components),
            new Reading(gauge.apply("generation"), status -> (double) status.generation()),
            new Reading(gauge.apply("generation.age.seconds"), status -> age(status.learnedAt())),
            new Reading(gauge.apply("pending.changes"), status -> (double) status.pendingChanges()),
            new Reading(gauge.apply("relearn.running"), status -> status.running() == null ? 0 : 1),
            new Reading(
                gauge.apply("relearn.failure.age.seconds"),
                status -> age(status.lastFailure() == null ? null : status.lastFailure().at())));
  }

  void refresh() {
    Map<Tags, Status> statuses = new HashMap<>();
    List<MultiGauge.Row<?>> loaded = new ArrayList<>();
    for (String name : reachable()) {
      Tags gallery = Tags.of("gallery", name);
      if (Outcome.of(() -> galleries.get(name).status())
          instanceof Outcome.Success<Status>(var status)) {
        statuses.put(gallery, status);
      }
      loaded.add(MultiGauge.Row.of(gallery, statuses.containsKey(gallery) ? 1 : 0));
    }
    up.register(loaded, true);
    for (Reading reading : readings) {
      List<MultiGauge.Row<?>> rows = new ArrayList<>();
      statuses.forEach(
          (gallery, status) ->
              rows.add(MultiGauge.Row.of(gallery, reading.value().applyAsDouble(status))));
      reading.gauge().register(rows, true);
    }
  }

  /** The other metrics matter most while the store is away, so a scrape does not wait for it. */
  private List<String> reachable() {
    try {
      galleries.ping();
      return galleries.names();
    } catch (EigendexException _) {
      return List.of();
    }
  }

  private static double age(@Nullable Instant event) {
    return event == null ? Double.NaN : Duration.between(event, Instant.now()).toMillis() / 1000.0;
  }
}
