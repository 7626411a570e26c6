package dev.eigendex.server.http;

import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.linecorp.armeria.common.HttpHeaderNames;
import com.linecorp.armeria.common.HttpRequest;
import com.linecorp.armeria.common.HttpResponse;
import com.linecorp.armeria.common.RequestHeaders;
import com.linecorp.armeria.server.DecoratingHttpServiceFunction;
import com.linecorp.armeria.server.HttpService;
import com.linecorp.armeria.server.ServiceRequestContext;
import dev.eigendex.client.CallException;
import dev.eigendex.client.Reason;
import dev.eigendex.server.access.ApiKeys;
import dev.eigendex.server.access.Grant;
import dev.eigendex.server.access.Role;
import io.netty.util.AttributeKey;
import java.util.Locale;
import java.util.Objects;

/**
 * Checks the origin, key and role of every request, before its body is read.
 *
 * @param localOnly whether the server may be addressed by loopback names only
 */
public record AccessControl(Routes routes, ApiKeys keys, boolean localOnly)
    implements DecoratingHttpServiceFunction {
  static final AttributeKey<Grant> GRANT = AttributeKey.valueOf(AccessControl.class, "grant");

  private static final String BEARER = "Bearer ";

  @Override
  public HttpResponse serve(HttpService service, ServiceRequestContext context, HttpRequest request)
      throws Exception {
    try {
      requireOwnSite(request.headers());
      authorise(context, request.headers());
    } catch (CallException refusal) {
      return HttpErrors.respond(context, refusal);
    }
    return service.serve(context, request);
  }

  /** Keeps other sites' pages out, including one whose own name was made to point here. */
  private void requireOwnSite(RequestHeaders headers) {
    String authority = Objects.requireNonNullElse(headers.authority(), "");
    if (localOnly && !isLoopback(authority)) {
      throw denied("this server answers only to localhost or a loopback address");
    }
    String origin = headers.get(HttpHeaderNames.ORIGIN);
    boolean otherOrigin =
        origin != null
            && !origin.equalsIgnoreCase("http://" + authority)
            && !origin.equalsIgnoreCase("https://" + authority);
    // A browser sends no Origin for an image or a script. Following a link is harmless.
    boolean embedded =
        headers.get(HttpHeaderNames.SEC_FETCH_SITE, "").endsWith("-site")
            && !headers.contains(HttpHeaderNames.SEC_FETCH_DEST, "document");
    if (otherOrigin || embedded) {
      throw denied("a page of another origin may not call this server");
    }
  }

  private void authorise(ServiceRequestContext context, RequestHeaders headers) {
    String route = Routes.nameOf(context);
    Role needed = routes.roleFor(route).orElseThrow(() -> denied("no role may call " + route));
    if (needed == Role.ANYONE) {
      return;
    }
    String credentials = headers.get(HttpHeaderNames.AUTHORIZATION, "");
    boolean bearer = credentials.regionMatches(true, 0, BEARER, 0, BEARER.length());
    Grant grant =
        keys.grantOf(bearer ? credentials.substring(BEARER.length()).strip() : "")
            .orElseThrow(
                () ->
                    new CallException(
                        Reason.UNAUTHENTICATED,
                        bearer ? "the API key is not known" : "this server needs an API key"));
    if (!grant.includes(needed)) {
      throw denied("this call needs a key with the role " + needed.name().toLowerCase(Locale.ROOT));
    }
    if (route.equals(Routes.METRICS) && !grant.coversAll()) {
      throw denied("metrics name every gallery, so they need a key for all galleries");
    }
    context.setAttr(GRANT, grant);
  }

  /** Goes by the name alone, since whoever owns a name decides what it resolves to. */
  private static boolean isLoopback(String authority) {
    try {
      String host = HostAndPort.fromString(authority).getHost();
      return host.equalsIgnoreCase("localhost")
          || InetAddresses.forString(host).isLoopbackAddress();
    } catch (IllegalArgumentException _) {
      return false;
    }
  }

  static CallException denied(String message) {
    return new CallException(Reason.PERMISSION_DENIED, message);
  }
}
