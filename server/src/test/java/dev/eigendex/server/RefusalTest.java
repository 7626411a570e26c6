package dev.eigendex.server;

import static dev.eigendex.server.Fixtures.assertFails;
import static dev.eigendex.server.Fixtures.filled;
import static dev.eigendex.server.Fixtures.item;
import static dev.eigendex.server.Fixtures.open;
import static dev.eigendex.server.Fixtures.upTo;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.UnknownFieldSet;
import com.linecorp.armeria.common.HttpStatus;
import dev.eigendex.Limits;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Images;
import dev.eigendex.client.Reason;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.v1.EnrollStreamRequest;
import dev.eigendex.v1.Eyes;
import dev.eigendex.v1.Image;
import dev.eigendex.v1.SearchOptions;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.DefaultHttp2HeadersEncoder;
import io.netty.handler.codec.http2.Http2Flags;
import io.netty.handler.codec.http2.Http2FrameTypes;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Requests that are refused on the wire, before or while they are read. */
@Timeout(60)
class RefusalTest {
  private static final SearchOptions ANY = SearchOptions.getDefaultInstance();
  private static final int TOO_MANY = 300_000;

  private static EigendexServer server;
  private static EigendexClient client;
  private static RemoteGallery gallery;

  @BeforeAll
  static void start(@TempDir Path data) {
    server = EigendexServer.start(open(data), ServerOptions.loopback(0));
    client = EigendexClient.connect(server.address());
    gallery = filled(client, "g", 8);
  }

  @AfterAll
  static void stop() {
    client.close();
    server.close();
  }

  @Test
  void aMessageOfCountlessTinyFieldsIsNeverParsed() {
    var zeros = UnknownFieldSet.Field.newBuilder();
    upTo(TOO_MANY).forEach(_ -> zeros.addVarint(0));
    var unknown = UnknownFieldSet.newBuilder().addField(99, zeros.build()).build();
    var group = UnknownFieldSet.Field.newBuilder().addGroup(unknown).build();
    Image grouped =
        Image.newBuilder()
            .setUnknownFields(UnknownFieldSet.newBuilder().addField(98, group).build())
            .build();
    Image empty = Image.getDefaultInstance();

    List<Runnable> calls =
        List.of(
            () -> gallery.searchMany(Collections.nCopies(TOO_MANY, empty), ANY),
            () -> gallery.reconstruct(empty, Collections.nCopies(TOO_MANY, 1)),
            () -> gallery.search(Image.newBuilder().setUnknownFields(unknown).build(), 1),
            () ->
                gallery.enrollAll(
                    List.of(1), n -> item(n).toBuilder().setImage(grouped).build(), (_, _) -> {}));
    for (Runnable call : calls) {
      assertThat(assertFails(Reason.LIMIT_EXCEEDED, call::run))
          .hasMessageContaining("250000 fields");
    }
  }

  @Test
  void norIsSuchABodyOfJson() {
    String path = "/v1/galleries/g/search-many";
    var refused =
        Http.post(server.port(), path, "{\"images\": [" + "{},".repeat(TOO_MANY) + "{}]}");
    assertThat(refused.status()).isEqualTo(HttpStatus.BAD_REQUEST);
    assertThat(refused.contentUtf8()).contains("LIMIT_EXCEEDED", "250000 fields");

    String punctuated = "\"\\\"" + ",{[".repeat(300) + "\\\\\",";
    var taken =
        Http.post(server.port(), path, "{\"ids\": [" + punctuated.repeat(1000) + "\"e1\"]}");
    assertThat(taken.status()).isEqualTo(HttpStatus.OK);
  }

  @Test
  void theFullestBatchIsTaken() {
    var eyes = Eyes.newBuilder().setLeftX(1).setLeftY(1).setRightX(2).setRightY(1);
    Image full = Images.pixels(1, 1, 1, new byte[1]).toBuilder().setEyes(eyes).build();
    assertThat(gallery.searchMany(Collections.nCopies(Limits.BATCH, full), ANY))
        .hasSize(Limits.BATCH);
  }

  @Test
  void anUploadThatIsRefusedGetsItsAnswerAndNoReset() throws Exception {
    ByteBuf headers = Unpooled.buffer();
    new DefaultHttp2HeadersEncoder()
        .encodeHeaders(
            1,
            new DefaultHttp2Headers()
                .method("POST")
                .scheme("http")
                .authority("localhost")
                .path("/eigendex.v1.EigendexService/EnrollStream")
                .add("content-type", "application/grpc"),
            headers);
    byte[] message = EnrollStreamRequest.newBuilder().setGallery("absent").build().toByteArray();

    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
      socket.getOutputStream().write("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n".getBytes(US_ASCII));
      send(socket, Http2FrameTypes.SETTINGS, 0, 0, new byte[0]);
      send(
          socket,
          Http2FrameTypes.HEADERS,
          Http2Flags.END_HEADERS,
          1,
          ByteBufUtil.getBytes(headers));
      send(
          socket,
          Http2FrameTypes.DATA,
          0,
          1,
          ByteBuffer.allocate(5 + message.length)
              .put((byte) 0)
              .putInt(message.length)
              .put(message)
              .array());
      List<Byte> frames = framesUntil(socket, Http2FrameTypes.HEADERS);
      // A reset that came with the answer would be here before these pings return.
      for (int ping = 0; ping < 3; ping++) {
        send(socket, Http2FrameTypes.PING, 0, 0, new byte[8]);
        frames.addAll(framesUntil(socket, Http2FrameTypes.PING));
      }
      assertThat(frames).doesNotContain(Http2FrameTypes.RST_STREAM);
    }
  }

  private static void send(Socket socket, byte type, int flags, int stream, byte[] payload)
      throws IOException {
    ByteBuffer frame = ByteBuffer.allocate(9 + payload.length);
    frame.putInt(payload.length << 8 | type).put((byte) flags).putInt(stream).put(payload);
    socket.getOutputStream().write(frame.array());
  }

  private static List<Byte> framesUntil(Socket socket, byte last) throws IOException {
    DataInputStream in = new DataInputStream(socket.getInputStream());
    List<Byte> types = new ArrayList<>();
    while (!types.contains(last)) {
      int lengthAndType = in.readInt();
      in.skipNBytes(5 + (lengthAndType >>> 8));
      types.add((byte) lengthAndType);
    }
    return types;
  }
}
