package dev.eigendex.server.http;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import com.linecorp.armeria.common.ExchangeType;
import com.linecorp.armeria.common.HttpRequest;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.MediaType;
import com.linecorp.armeria.server.HttpService;
import com.linecorp.armeria.server.RoutingContext;
import com.linecorp.armeria.server.ServiceOptions;
import com.linecorp.armeria.server.ServiceRequestContext;
import com.linecorp.armeria.server.SimpleDecoratingHttpService;
import com.linecorp.armeria.server.grpc.GrpcService;
import dev.eigendex.client.CallException;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Reason;
import dev.eigendex.server.rpc.Errors;
import dev.eigendex.server.rpc.MemoryBudget;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.netty.util.AttributeKey;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Admission control: accepts calls while their bytes fit in the memory budget and the server is not
 * stopping.
 */
public final class Admission {
  /** About what a call costs beyond its messages, which bounds the number of calls too. */
  private static final int CALL_BYTES = 16 << 10;

  /**
   * Armeria resets a stream that is answered in mid-upload, and some clients then report the reset
   * in place of the answer. Given a moment, they read it and end the stream themselves.
   */
  private static final ServiceOptions LATE_RESET =
      ServiceOptions.builder().closeHttp2StreamDelayMillis(5000).build();

  private static final AttributeKey<MemoryBudget.Lease> LEASE =
      AttributeKey.valueOf(Admission.class, "lease");

  private final MemoryBudget budget;
  private volatile boolean stopping;

  public Admission(MemoryBudget budget) {
    this.budget = budget;
  }

  /** Refuses new calls, and waits up to a limit for those under way. */
  public void drain(Runnable hurry, Duration limit) {
    stopping = true;
    long deadline = System.nanoTime() + limit.toNanos();
    while (budget.used() > 0 && deadline - System.nanoTime() > 0) {
      hurry.run();
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10));
    }
  }

  HttpService decorate(HttpService api) {
    return new SimpleDecoratingHttpService(api) {
      // Otherwise Armeria would gather a whole body before anything could refuse it.
      @Override
      public ExchangeType exchangeType(RoutingContext routing) {
        return api.exchangeType(routing).isResponseStreaming()
            ? ExchangeType.BIDI_STREAMING
            : ExchangeType.REQUEST_STREAMING;
      }

      @Override
      public ServiceOptions options() {
        return LATE_RESET;
      }

      @Override
      public HttpResponse serve(ServiceRequestContext context, HttpRequest request)
          throws Exception {
        return api.serve(context, admit(context, request));
      }
    };
  }

  /** Gives the service the lease of its call. */
  static <Q, A> ServerCall.Listener<Q> passLease(
      ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
    return Contexts.interceptCall(
        Context.current().withValue(MemoryBudget.LEASE, currentLease()), call, headers, next);
  }

  static MemoryBudget.Lease currentLease() {
    return requireNonNull(ServiceRequestContext.current().attr(LEASE));
  }

  private HttpRequest admit(ServiceRequestContext context, HttpRequest request) {
    MemoryBudget.Lease lease = budget.lease();
    var _ = context.log().whenComplete().thenRun(lease::close);
    lease.take(CALL_BYTES);
    if (stopping) {
      throw Errors.stopping();
    }
    context.setAttr(LEASE, lease);
    GrpcService grpc = requireNonNull(context.config().service().as(GrpcService.class));
    // The transport limits each message of a stream, but checks a lone one only once it is whole.
    boolean lone =
        requireNonNull(grpc.methodDefinition(context))
            .getMethodDescriptor()
            .getType()
            .clientSendsOneMessage();
    MediaType type = request.contentType();
    FieldCounter json = type != null && type.isJson() ? new FieldCounter() : null;
    if (json != null && requireNonNull(type).subtype().startsWith("grpc")) {
      throw Errors.invalid("gRPC messages must be protobuf; send JSON to the routes under /v1");
    }
    AtomicLong received = new AtomicLong();
    HttpRequest metered =
        request.mapData(
            data -> {
              if (lone
                  && received.addAndGet(data.length()) > EigendexClient.MAX_REQUEST_BYTES + 5) {
                throw new CallException(
                    Reason.LIMIT_EXCEEDED,
                    "the request is past the limit of "
                        + EigendexClient.MAX_REQUEST_BYTES
                        + " bytes");
              }
              lease.take(data.length());
              if (json != null) {
                lease.take(json.addJson(data.byteBuf()));
              }
              return data;
            });
    context.updateRequest(metered);
    return metered;
  }
}
