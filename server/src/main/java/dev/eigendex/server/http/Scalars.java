package dev.eigendex.server.http;

import static java.util.stream.Collectors.joining;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Duration;
import com.google.protobuf.UnsafeByteOperations;
import com.google.protobuf.util.Durations;
import dev.eigendex.client.CallException;
import dev.eigendex.server.rpc.Errors;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.text.ParseException;
import java.util.Base64;
import java.util.regex.Pattern;

/** The values that protobuf's JSON mapping writes as one word, in a body or in a query. */
final class Scalars {
  /** The bounds keep a hostile number from taking long to convert. */
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,400}(\\.\\d{1,1100})?([eE][-+]?\\d{1,3})?");

  private static final Pattern NOT_FINITE = Pattern.compile("NaN|-?Infinity");
  private static final Pattern WRAPPING = Pattern.compile("^data:[^,]{0,200};base64,|[\r\n]");

  private Scalars() {}

  static boolean includes(FieldDescriptor field) {
    return field.getJavaType() != FieldDescriptor.JavaType.MESSAGE
        || field.getMessageType().equals(Duration.getDescriptor());
  }

  static Object parse(FieldDescriptor field, String text, String path) {
    try {
      return switch (field.getJavaType()) {
        case STRING -> unicode(text, path);
        case BYTE_STRING -> bytes(text, path);
        case INT -> number(text).intValueExact();
        case LONG -> number(text).longValueExact();
        case FLOAT -> (float) real(text);
        case DOUBLE -> real(text);
        case MESSAGE -> Durations.parse(text);
        case BOOLEAN ->
            switch (text) {
              case "true" -> true;
              case "false" -> false;
              default -> throw wrong(field, text, path);
            };
        case ENUM ->
            field.getEnumType().getValues().stream()
                .filter(v -> text.equals(v.getName()) || text.equals(String.valueOf(v.getNumber())))
                .findAny()
                .orElseThrow(() -> wrong(field, text, path));
      };
    } catch (ArithmeticException | IllegalArgumentException | ParseException _) {
      throw wrong(field, text, path);
    }
  }

  static String expected(FieldDescriptor field) {
    return switch (field.getJavaType()) {
      case STRING -> "text";
      case BYTE_STRING -> "base64 text";
      case INT -> "a whole number of 32 bits";
      case LONG -> "a whole number";
      case FLOAT, DOUBLE -> "a number";
      case MESSAGE -> "a time such as 1.5s";
      case BOOLEAN -> "true or false";
      case ENUM ->
          field.getEnumType().getValues().stream()
              .skip(1)
              .map(EnumValueDescriptor::getName)
              .collect(joining(", ", "one of ", ""));
    };
  }

  private static CallException wrong(FieldDescriptor field, String text, String path) {
    return Errors.invalid(path + " must be " + expected(field) + ", not \"" + text + "\"");
  }

  private static BigDecimal number(String text) {
    if (!NUMBER.matcher(text).matches()) {
      throw new NumberFormatException();
    }
    return new BigDecimal(text);
  }

  private static double real(String text) {
    return NOT_FINITE.matcher(text).matches()
        ? Double.parseDouble(text)
        : number(text).doubleValue();
  }

  /** An escape can spell half of a surrogate pair, which would be stored as a question mark. */
  private static String unicode(String text, String path) {
    if (!StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
      throw Errors.invalid(path + " is not Unicode text: it has half of a surrogate pair");
    }
    return text;
  }

  /** Takes either alphabet, in lines or not, alone or as a data URL. */
  private static ByteString bytes(String text, String path) {
    boolean wrapped = text.startsWith("data:") || text.indexOf('\n') >= 0;
    String bare = wrapped ? WRAPPING.matcher(text).replaceAll("") : text;
    try {
      return UnsafeByteOperations.unsafeWrap(
          Base64.getDecoder().decode(bare.replace('-', '+').replace('_', '/')));
    } catch (IllegalArgumentException e) {
      throw Errors.invalid(path + " must be base64 text: " + e.getMessage());
    }
  }
}
