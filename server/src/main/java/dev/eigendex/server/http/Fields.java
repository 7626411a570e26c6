package dev.eigendex.server.http;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.WireFormat;
import dev.eigendex.client.CallException;
import dev.eigendex.client.Reason;
import io.netty.buffer.ByteBuf;
import java.io.IOException;

/**
 * Counts the fields of one request before it is parsed. Two bytes on the wire can become an object
 * on the heap, so its length alone does not bound what it costs.
 */
final class Fields {
  /** Twice the fullest batch: 10,000 images as pixels, each with its eyes. */
  private static final int MOST = 250_000;

  /** About what the dearest kinds take once parsed: an unknown field, or a node of a JSON tree. */
  private static final int BYTES_EACH = 160;

  private long count;
  private boolean inText;
  private boolean escaped;

  /** Counts a whole protobuf message, and returns the heap that its fields will take. */
  static long ofMessage(byte[] message, Descriptor type) throws IOException {
    Fields fields = new Fields();
    fields.addMessage(CodedInputStream.newInstance(message), type);
    return fields.count * BYTES_EACH;
  }

  /** Counts the next piece of a JSON body, and returns the heap that its values will take. */
  long addJson(ByteBuf piece) {
    long before = count;
    int end = piece.writerIndex();
    int quote = -1;
    for (int i = piece.readerIndex(); i < end; i++) {
      if (inText && !escaped) {
        // Nearly all of a body is base64, which this passes eight bytes at a time.
        quote = quote < i ? find(piece, '"', i, end) : quote;
        i = find(piece, '\\', i, quote);
        if (i == end) {
          break;
        }
      }
      byte next = piece.getByte(i);
      if (escaped) {
        escaped = false;
      } else if (next == '"') {
        inText = !inText;
      } else if (inText) {
        escaped = true;
      } else if (next == ',' || next == '[' || next == '{') {
        add(1);
      }
    }
    return (count - before) * BYTES_EACH;
  }

  private static int find(ByteBuf bytes, char wanted, int from, int to) {
    int at = bytes.indexOf(from, to, (byte) wanted);
    return at < 0 ? to : at;
  }

  private void addMessage(CodedInputStream in, Descriptor type) throws IOException {
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      add(1);
      switch (WireFormat.getTagWireType(tag)) {
        case WireFormat.WIRETYPE_LENGTH_DELIMITED -> {
          FieldDescriptor field = type.findFieldByNumber(WireFormat.getTagFieldNumber(tag));
          int length = in.readRawVarint32();
          int outer = in.pushLimit(length);
          if (field != null && field.getType() == FieldDescriptor.Type.MESSAGE) {
            addMessage(in, field.getMessageType());
          } else {
            in.skipRawBytes(length);
            add(field != null && field.isPackable() ? length : 0);
          }
          in.popLimit(outer);
        }
        // Skipping a group would leave its fields uncounted.
        case WireFormat.WIRETYPE_START_GROUP, WireFormat.WIRETYPE_END_GROUP -> {}
        default -> in.skipField(tag);
      }
    }
  }

  private void add(int fields) {
    count += fields;
    if (count > MOST) {
      throw new CallException(
          Reason.LIMIT_EXCEEDED, "the request is past the limit of " + MOST + " fields");
    }
  }
}
