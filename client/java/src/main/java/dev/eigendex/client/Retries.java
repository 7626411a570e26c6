package dev.eigendex.client;

import com.google.protobuf.DescriptorProtos.MethodOptions.IdempotencyLevel;
import dev.eigendex.v1.EigendexServiceGrpc;
import dev.eigendex.v1.ServiceProto;
import java.util.List;
import java.util.Map;

/**
 * The gRPC service config: repeat a call while the server is away, if the API says that is safe.
 */
final class Retries {
  private Retries() {}

  static Map<String, ?> serviceConfig() {
    List<Map<String, String>> repeatable =
        ServiceProto.getDescriptor().getServices().get(0).getMethods().stream()
            .filter(
                method ->
                    method.getOptions().getIdempotencyLevel()
                        != IdempotencyLevel.IDEMPOTENCY_UNKNOWN)
            .map(
                method ->
                    Map.of("service", EigendexServiceGrpc.SERVICE_NAME, "method", method.getName()))
            .toList();
    Map<String, ?> policy =
        Map.of(
            "maxAttempts",
            5.0,
            "initialBackoff",
            "0.1s",
            "maxBackoff",
            "1s",
            "backoffMultiplier",
            2.0,
            "retryableStatusCodes",
            List.of("UNAVAILABLE"));
    return Map.of("methodConfig", List.of(Map.of("name", repeatable, "retryPolicy", policy)));
  }
}
