package dev.eigendex.server.http;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Message;
import com.google.protobuf.UnsafeByteOperations;
import com.linecorp.armeria.common.grpc.GrpcJsonMarshaller;
import com.linecorp.armeria.server.ServiceRequestContext;
import dev.eigendex.server.rpc.MemoryBudget;
import io.grpc.ForwardingServerCallListener.SimpleForwardingServerCallListener;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.MethodDescriptor.Marshaller;
import io.grpc.MethodDescriptor.PrototypeMarshaller;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerMethodDefinition;
import io.grpc.ServerServiceDefinition;
import io.grpc.ServiceDescriptor;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * Parses a method's requests only once the {@link FieldCounter} has reserved memory for them. A
 * marshaller cannot know its call, so it hands over the bytes, and the call's listener parses them.
 */
record MeteredParsing<A>(PrototypeMarshaller<Object> generated, ServerCallHandler<Object, A> next)
    implements Marshaller<Object>, ServerCallHandler<Object, A> {
  private static final int GRPC_FRAMING_BYTES = 5;

  static ServerServiceDefinition around(ServerServiceDefinition service) {
    List<ServerMethodDefinition<?, ?>> methods =
        service.getMethods().stream()
            .<ServerMethodDefinition<?, ?>>map(MeteredParsing::around)
            .toList();
    ServiceDescriptor plain = service.getServiceDescriptor();
    var descriptor =
        ServiceDescriptor.newBuilder(plain.getName())
            .setSchemaDescriptor(plain.getSchemaDescriptor());
    methods.forEach(method -> descriptor.addMethod(method.getMethodDescriptor()));
    var metered = ServerServiceDefinition.builder(descriptor.build());
    methods.forEach(metered::addMethod);
    return metered.build();
  }

  @SuppressWarnings("unchecked") // The handler still gets only what its own marshaller would make.
  private static <A> ServerMethodDefinition<Object, A> around(ServerMethodDefinition<?, A> method) {
    MethodDescriptor<?, A> plain = method.getMethodDescriptor();
    var metered =
        new MeteredParsing<>(
            (PrototypeMarshaller<Object>) plain.getRequestMarshaller(),
            (ServerCallHandler<Object, A>) method.getServerCallHandler());
    return ServerMethodDefinition.create(
        plain.toBuilder(metered, plain.getResponseMarshaller()).build(), metered);
  }

  /** JSON was counted as it arrived, and {@link JsonRequests} has read it already. */
  static GrpcJsonMarshaller skippedBy(GrpcJsonMarshaller json) {
    return new GrpcJsonMarshaller() {
      @Override
      public <T> void serializeMessage(Marshaller<T> marshaller, T message, OutputStream out)
          throws IOException {
        json.serializeMessage(marshaller, message, out);
      }

      @Override
      @SuppressWarnings("unchecked") // T is Object.
      public <T> T deserializeMessage(Marshaller<T> marshaller, InputStream in) {
        return (T) ((MeteredParsing<?>) marshaller).prototype();
      }
    };
  }

  @Override
  public InputStream stream(Object request) {
    return generated.stream(request);
  }

  @Override
  public Object parse(InputStream message) {
    try {
      byte[] bytes = new byte[message.available()];
      message.readNBytes(bytes, 0, bytes.length);
      return bytes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public ServerCall.Listener<Object> startCall(ServerCall<Object, A> call, Metadata headers) {
    MemoryBudget.Lease lease = Admission.currentLease();
    Message ofJson = ServiceRequestContext.current().attr(JsonRequests.REQUEST);
    return new SimpleForwardingServerCallListener<>(next.startCall(call, headers)) {
      // Throwing ends the call, but would not tell the service.
      @Override
      public void onMessage(Object request) {
        Object message;
        try {
          message = ofJson != null ? ofJson : parse((byte[]) request, lease);
        } catch (RuntimeException e) {
          super.onCancel();
          throw e;
        }
        super.onMessage(message);
      }
    };
  }

  Message prototype() {
    return (Message) requireNonNull(generated.getMessagePrototype());
  }

  private Message parse(byte[] bytes, MemoryBudget.Lease lease) {
    Message prototype = prototype();
    try {
      long fieldBytes = FieldCounter.ofMessage(bytes, prototype.getDescriptorForType());
      lease.take(fieldBytes);
      lease.countMessage(GRPC_FRAMING_BYTES + fieldBytes + bytes.length);

      CodedInputStream in = UnsafeByteOperations.unsafeWrap(bytes).newCodedInput();
      in.enableAliasing(true);
      Message message = prototype.getParserForType().parseFrom(in);
      in.checkLastTagWas(0);
      return message;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
