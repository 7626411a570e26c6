package dev.eigendex.server.http;

import com.linecorp.armeria.common.HttpRequest;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.HttpStatus;
import com.linecorp.armeria.common.MediaType;
import com.linecorp.armeria.common.grpc.protocol.GrpcHeaderNames;
import com.linecorp.armeria.common.logging.RequestLog;
import com.linecorp.armeria.server.DecoratingHttpServiceFunction;
import com.linecorp.armeria.server.HttpService;
import com.linecorp.armeria.server.ServiceRequestContext;
import dev.eigendex.Galleries;
import dev.eigendex.Verdict;
import dev.eigendex.server.rpc.MemoryBudget;
import io.grpc.Status;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Counts every request, and shows the counts in Prometheus's format. */
public final class Metrics implements DecoratingHttpServiceFunction {
  private static final MediaType FORMAT =
      MediaType.parse("text/plain; version=0.0.4; charset=utf-8");
  private static final Duration[] LATENCY_BUCKETS =
      java.util.stream.LongStream.of(
              250,
              500,
              1_000,
              2_500,
              5_000,
              10_000,
              25_000,
              100_000,
              250_000,
              1_000_000,
              10_000_000)
          .mapToObj(micros -> Duration.ofNanos(micros * 1000))
          .toArray(Duration[]::new);

  private record Kind(String route, String code) {}

  private record Meters(Timer latency, Counter received, Counter sent) {}

  private record Judged(String gallery, Verdict verdict) {}

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Map<Kind, Meters> calls = new ConcurrentHashMap<>();
  private final Map<Judged, Counter> verdicts = new ConcurrentHashMap<>();
  private final GalleryGauges gauges;

  public Metrics(Galleries galleries, MemoryBudget budget) {
    gauges = new GalleryGauges(galleries, registry);
    Gauge.builder("eigendex.calls.held", budget::used).baseUnit("bytes").register(registry);
    new JvmMemoryMetrics().bindTo(registry);
  }

  @Override
  public HttpResponse serve(HttpService service, ServiceRequestContext context, HttpRequest request)
      throws Exception {
    var _ = context.log().whenComplete().thenAccept(log -> record(Routes.nameOf(context), log));
    return service.serve(context, request);
  }

  public void count(String gallery, Verdict verdict) {
    verdicts
        .computeIfAbsent(
            new Judged(gallery, verdict),
            _ ->
                registry.counter(
                    "eigendex.verdicts",
                    "gallery",
                    gallery,
                    "verdict",
                    verdict.name().toLowerCase(Locale.ROOT)))
        .increment();
  }

  public HttpResponse scrape(ServiceRequestContext context, HttpRequest request) {
    return HttpResponse.of(
        () -> HttpResponse.of(HttpStatus.OK, FORMAT, render()), context.blockingTaskExecutor());
  }

  private synchronized String render() {
    gauges.refresh();
    return registry.scrape();
  }

  private void record(String route, RequestLog log) {
    Meters meters = calls.computeIfAbsent(new Kind(route, code(log)), this::register);
    meters.latency().record(log.totalDurationNanos(), TimeUnit.NANOSECONDS);
    meters.received().increment((double) log.requestLength());
    meters.sent().increment((double) log.responseLength());
  }

  private Meters register(Kind kind) {
    return new Meters(
        Timer.builder("eigendex.calls")
            .tags("route", kind.route(), "code", kind.code())
            .serviceLevelObjectives(LATENCY_BUCKETS)
            .register(registry),
        registry.counter("eigendex.received.bytes", "route", kind.route()),
        registry.counter("eigendex.sent.bytes", "route", kind.route()));
  }

  /** The gRPC code where there is one, and the HTTP status elsewhere. */
  private static String code(RequestLog log) {
    int inHeaders = log.responseHeaders().getInt(GrpcHeaderNames.GRPC_STATUS, -1);
    int code = log.responseTrailers().getInt(GrpcHeaderNames.GRPC_STATUS, inHeaders);
    if (code >= 0) {
      return Status.fromCodeValue(code).getCode().name();
    }
    return log.responseCause() == null
        ? log.responseStatus().codeAsText()
        : Status.Code.CANCELLED.name();
  }
}
