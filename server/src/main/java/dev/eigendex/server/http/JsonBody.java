package dev.eigendex.server.http;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.Message;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.server.rpc.Errors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;

/**
 * Reads protobuf's JSON mapping, and refuses anything else by its path. Protobuf's own readers
 * accept repeated keys, trailing text and values of the wrong type.
 */
final class JsonBody {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          // An image is one long string.
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(EigendexClient.MAX_REQUEST_BYTES)
                  .build())
          .build();

  private final JsonParser json;

  /** The path last entered, for errors of syntax. */
  private String at = "the body";

  private JsonBody(JsonParser json) {
    this.json = json;
  }

  static void read(byte[] body, Message.Builder message) {
    try (JsonParser json = JSON.createParser(body)) {
      new JsonBody(json).readWhole(message);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void readWhole(Message.Builder message) throws IOException {
    try {
      json.nextToken();
      require(JsonToken.START_OBJECT, at, "an object");
      readFields(message, "");
      at = "the text after the body's object";
      if (json.nextToken() != null) {
        throw Errors.invalid("there is text after the body's object");
      }
    } catch (JacksonException e) {
      throw Errors.invalid("the JSON is malformed at " + at + ": " + e.getOriginalMessage());
    }
  }

  private void readFields(Message.Builder message, String prefix) throws IOException {
    Set<FieldDescriptor> seen = new HashSet<>();
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      String path = prefix + name;
      at = path;
      FieldDescriptor field =
          FieldNames.find(message.getDescriptorForType(), name, "field " + path);
      if (!seen.add(field)) {
        throw Errors.invalid(path + " is given twice");
      }
      if (json.nextToken() == JsonToken.VALUE_NULL) {
        continue;
      }
      OneofDescriptor choice = field.getRealContainingOneof();
      if (choice != null && message.hasOneof(choice)) {
        throw Errors.invalid(
            "give %s%s or %s, not both"
                .formatted(prefix, message.getOneofFieldDescriptor(choice).getName(), path));
      }
      if (field.isMapField()) {
        readMap(message, field, path);
      } else if (field.isRepeated()) {
        require(JsonToken.START_ARRAY, path, "a list");
        for (int i = 0; json.nextToken() != JsonToken.END_ARRAY; i++) {
          message.addRepeatedField(field, value(message, field, path + "[" + i + "]"));
        }
      } else {
        message.setField(field, value(message, field, path));
      }
    }
  }

  private void readMap(Message.Builder message, FieldDescriptor map, String path)
      throws IOException {
    require(JsonToken.START_OBJECT, path, "an object");
    FieldDescriptor key = map.getMessageType().findFieldByName("key");
    FieldDescriptor value = map.getMessageType().findFieldByName("value");
    Set<String> seen = new HashSet<>();
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      if (!seen.add(name)) {
        throw Errors.invalid(path + "." + name + " is given twice");
      }
      json.nextToken();
      Message.Builder entry = message.newBuilderForField(map);
      entry.setField(key, Scalars.parse(key, name, "a key of " + path));
      entry.setField(value, value(entry, value, path + "." + name));
      message.addRepeatedField(map, entry.build());
    }
  }

  private Object value(Message.Builder parent, FieldDescriptor field, String path)
      throws IOException {
    at = path;
    if (!Scalars.includes(field)) {
      require(JsonToken.START_OBJECT, path, "an object");
      Message.Builder child = parent.newBuilderForField(field);
      readFields(child, path + ".");
      return child.build();
    }
    JsonToken token = json.currentToken();
    boolean fits =
        switch (field.getJavaType()) {
          case BOOLEAN -> token.isBoolean();
          case STRING, BYTE_STRING, MESSAGE -> token == JsonToken.VALUE_STRING;
          case INT, LONG, FLOAT, DOUBLE, ENUM ->
              token == JsonToken.VALUE_STRING || token.isNumeric();
        };
    if (!fits) {
      throw Errors.invalid(path + " must be " + Scalars.expected(field) + ", not " + found());
    }
    return Scalars.parse(field, json.getText(), path);
  }

  private void require(JsonToken token, String path, String expected) {
    if (json.currentToken() != token) {
      throw Errors.invalid(path + " must be " + expected + ", not " + found());
    }
  }

  private String found() {
    return switch (json.currentToken()) {
      case null -> "blank";
      case START_OBJECT -> "an object";
      case START_ARRAY -> "a list";
      case VALUE_STRING -> "text";
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> "a number";
      default -> json.currentToken().asString();
    };
  }
}
