package dev.eigendex.server.http;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.Message;
import com.linecorp.armeria.server.ServiceRequestContext;
import dev.eigendex.server.access.Grant;
import dev.eigendex.server.rpc.Rpc;
import dev.eigendex.v1.EigendexServiceGrpc;
import dev.eigendex.v1.ListGalleriesResponse;
import io.grpc.ForwardingServerCall.SimpleForwardingServerCall;
import io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import java.util.List;

/**
 * Restricts a key to its galleries. {@link AccessControl} cannot, because a gallery is named in the
 * body.
 */
final class GalleryScope implements ServerInterceptor {
  @Override
  public <Q, A> ServerCall.Listener<Q> interceptCall(
      ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
    Grant grant = requireNonNull(ServiceRequestContext.current().attr(AccessControl.GRANT));
    if (grant.coversAll()) {
      return next.startCall(call, headers);
    }
    if (call.getMethodDescriptor()
        .getFullMethodName()
        .equals(EigendexServiceGrpc.getListGalleriesMethod().getFullMethodName())) {
      return next.startCall(listingOnly(grant, call), headers);
    }
    return new SimpleForwardingServerCallListener<>(next.startCall(call, headers)) {
      private boolean checked;

      // A stream keeps to the gallery of its first message. Throwing ends the call.
      @Override
      public void onMessage(Q request) {
        if (!checked && Rpc.galleryOf((Message) request).filter(grant::covers).isEmpty()) {
          super.onCancel();
          throw AccessControl.denied("this key may not use that gallery");
        }
        checked = true;
        super.onMessage(request);
      }
    };
  }

  private static <Q, A> ServerCall<Q, A> listingOnly(Grant grant, ServerCall<Q, A> call) {
    return new SimpleForwardingServerCall<>(call) {
      @Override
      @SuppressWarnings("unchecked") // A is ListGalleriesResponse.
      public void sendMessage(A all) {
        List<String> own =
            ((ListGalleriesResponse) all)
                .getGalleriesList().stream().filter(grant::covers).toList();
        super.sendMessage((A) ListGalleriesResponse.newBuilder().addAllGalleries(own).build());
      }
    };
  }
}
