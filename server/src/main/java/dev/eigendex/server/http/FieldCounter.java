package dev.eigendex.server.http;

import static com.google.protobuf.WireFormat.WIRETYPE_LENGTH_DELIMITED;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.WireFormat;
import dev.eigendex.client.CallException;
import dev.eigendex.client.Reason;
import dev.eigendex.server.rpc.Errors;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Counts the fields of one request before it is parsed. Two bytes on the wire can become an object
 * on the heap, so its length alone does not bound what it costs.
 */
final class FieldCounter {
  /** Twice the fullest batch: 10,000 images as pixels, each with its eyes. */
  private static final int MOST = 250_000;

  /** About what the largest kinds take once parsed: an empty message, or an entry of a map. */
  private static final int BYTES_EACH = 160;

  private long count;
  private boolean inText;
  private boolean escaped;

  /**
   * Counts a whole protobuf message, and returns the heap that its fields will take. The same pass
   * refuses any field or enum value that this server does not know.
   */
  static long ofMessage(byte[] message, Descriptor type) throws IOException {
    FieldCounter fields = new FieldCounter();
    String problem = fields.addMessage(CodedInputStream.newInstance(message), type);
    if (problem != null) {
      throw Errors.invalid("this server does not understand the request: " + problem);
    }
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

  /** Returns the first thing that the parser would silently skip, starting with its path. */
  private @Nullable String addMessage(CodedInputStream in, Descriptor type) throws IOException {
    String first = null;
    var chosen = new FieldDescriptor[type.getRealOneofCount()];
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      add(1);
      FieldDescriptor field = type.findFieldByNumber(WireFormat.getTagFieldNumber(tag));
      String problem;
      if (field == null || !fits(field, WireFormat.getTagWireType(tag))) {
        skip(in, tag);
        problem =
            field == null
                ? WireFormat.getTagFieldNumber(tag) + " is no field number of " + type.getName()
                : field.getName() + " has the wrong wire type";
      } else {
        problem = addValue(in, field, tag);
        problem = problem != null ? problem : choose(chosen, field);
      }
      first = first != null ? first : problem;
    }
    return first;
  }

  private @Nullable String addValue(CodedInputStream in, FieldDescriptor field, int tag)
      throws IOException {
    if (field.getType() == FieldDescriptor.Type.MESSAGE) {
      int outer = in.pushLimit(in.readRawVarint32());
      String problem = addMessage(in, field.getMessageType());
      in.popLimit(outer);
      return problem == null ? null : field.getName() + "." + problem;
    }
    if (field.isPackable() && WireFormat.getTagWireType(tag) == WIRETYPE_LENGTH_DELIMITED) {
      int length = in.readRawVarint32();
      in.skipRawBytes(length);
      add(length);
    } else if (field.getType() == FieldDescriptor.Type.ENUM) {
      int number = in.readEnum();
      if (field.getEnumType().findValueByNumber(number) == null) {
        return field.getName() + " has no value numbered " + number;
      }
    } else {
      in.skipField(tag);
    }
    return null;
  }

  private static boolean fits(FieldDescriptor field, int wireType) {
    return wireType == field.getLiteType().getWireType()
        || (field.isPackable() && wireType == WIRETYPE_LENGTH_DELIMITED);
  }

  private static @Nullable String choose(FieldDescriptor[] chosen, FieldDescriptor field) {
    OneofDescriptor choice = field.getRealContainingOneof();
    if (choice == null) {
      return null;
    }
    FieldDescriptor rival = chosen[choice.getIndex()];
    chosen[choice.getIndex()] = field;
    return rival == null || rival.equals(field)
        ? null
        : field.getName() + " does not go with " + rival.getName();
  }

  private static void skip(CodedInputStream in, int tag) throws IOException {
    switch (WireFormat.getTagWireType(tag)) {
      // Skipping a group would leave its fields uncounted.
      case WireFormat.WIRETYPE_START_GROUP, WireFormat.WIRETYPE_END_GROUP -> {}
      default -> in.skipField(tag);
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
