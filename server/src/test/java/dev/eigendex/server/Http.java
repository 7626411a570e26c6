package dev.eigendex.server;

import com.linecorp.armeria.client.WebClient;
import com.linecorp.armeria.common.AggregatedHttpResponse;
import com.linecorp.armeria.common.HttpMethod;
import com.linecorp.armeria.common.MediaType;
import com.linecorp.armeria.common.RequestHeaders;

/** Plain HTTP/1.1 calls to a server under test. */
final class Http {
  private Http() {}

  static AggregatedHttpResponse get(int port, String path, String... headers) {
    return send(port, HttpMethod.GET, path, "", headers);
  }

  static AggregatedHttpResponse post(int port, String path, String json, String... headers) {
    return send(port, HttpMethod.POST, path, json, headers);
  }

  /** Takes headers as names and values in turn. */
  static AggregatedHttpResponse send(
      int port, HttpMethod method, String path, String json, String... headers) {
    var request = RequestHeaders.builder(method, path).contentType(MediaType.JSON);
    for (int i = 0; i < headers.length; i += 2) {
      request.set(headers[i], headers[i + 1]);
    }
    return WebClient.builder("h1c://127.0.0.1:" + port)
        .responseTimeoutMillis(0)
        .writeTimeoutMillis(0)
        .build()
        .blocking()
        .execute(request.build(), json);
  }
}
