package dev.eigendex.server.http;

import com.linecorp.armeria.common.grpc.GrpcJsonMarshaller;
import com.linecorp.armeria.common.grpc.GrpcSerializationFormats;
import com.linecorp.armeria.server.HttpService;
import com.linecorp.armeria.server.ServerBuilder;
import com.linecorp.armeria.server.grpc.GrpcService;
import com.linecorp.armeria.server.grpc.HttpJsonTranscodingOptions;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.server.rpc.Api;
import dev.eigendex.v1.EigendexServiceGrpc;
import io.grpc.DecompressorRegistry;
import io.grpc.ServerInterceptors;
import java.time.Duration;

/** Puts the service on a server, as gRPC and as HTTP with JSON. */
public final class ApiRoutes {
  private ApiRoutes() {}

  public static void add(ServerBuilder server, Api api, Routes routes, Admission admission) {
    HttpJsonTranscodingOptions json =
        HttpJsonTranscodingOptions.builder()
            .additionalHttpRules(routes.jsonRules())
            .errorHandler(HttpErrors::ofTranscoded)
            .build();
    GrpcService grpc =
        GrpcService.builder()
            .addService(
                MeteredParsing.around(
                    ServerInterceptors.intercept(api, new GalleryScope(), Admission::passLease)))
            .supportedSerializationFormats(
                GrpcSerializationFormats.PROTO, GrpcSerializationFormats.JSON)
            .maxRequestMessageLength(EigendexClient.MAX_REQUEST_BYTES)
            // The memory budget counts bytes on the wire, and pictures are compressed already.
            .decompressorRegistry(
                DecompressorRegistry.emptyInstance().with(io.grpc.Codec.Identity.NONE, false))
            .exceptionHandler(HttpErrors::ofTransport)
            .jsonMarshallerFactory(
                _ ->
                    MeteredParsing.skippedBy(
                        GrpcJsonMarshaller.builder()
                            .jsonMarshallerCustomizer(
                                marshaller ->
                                    marshaller
                                        .includingDefaultValueFields(true)
                                        .sortingMapKeys(true))
                            .build(EigendexServiceGrpc.getServiceDescriptor())))
            .enableHttpJsonTranscoding(json)
            .build();
    HttpService admitted = admission.decorate(new JsonRequests(grpc, routes));
    for (var route : grpc.routes()) {
      // A stream has no known length, so Admission does the limiting.
      server
          .route()
          .addRoute(route)
          .maxRequestLength(0)
          .requestTimeout(Duration.ofMinutes(10))
          .build(admitted);
    }
  }
}
