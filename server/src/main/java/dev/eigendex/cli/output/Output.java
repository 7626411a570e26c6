package dev.eigendex.cli.output;

import com.google.common.base.Throwables;
import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializationContext;
import com.google.gson.JsonSerializer;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.lang.reflect.Type;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** Results on standard output, and all else on standard error. No text can drive the terminal. */
public final class Output {
  /** Standard output takes no more: the disk is full, or its reader has left. */
  public static final class Closed extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Closed(IOException cause) {
      super("cannot write the results: " + cause.getMessage(), cause);
    }

    public boolean readerLeft() {
      return String.valueOf(getMessage()).endsWith("Broken pipe");
    }
  }

  /** Made on first use, which plain output never pays for. */
  private static final class Json {
    static final Gson GSON =
        new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .registerTypeHierarchyAdapter(
                Enum.class, (JsonSerializer<Enum<?>>) (e, _, _) -> new JsonPrimitive(Text.word(e)))
            .registerTypeAdapter(
                Instant.class,
                (JsonSerializer<Instant>) (i, _, _) -> new JsonPrimitive(i.toString()))
            .registerTypeHierarchyAdapter(Map.class, (JsonSerializer<Map<?, ?>>) Json::sorted)
            .serializeNulls()
            .disableHtmlEscaping()
            .create();

    private static JsonObject sorted(Map<?, ?> map, Type type, JsonSerializationContext context) {
      JsonObject object = new JsonObject();
      new TreeMap<Object, Object>(map)
          .forEach((key, value) -> object.add(key.toString(), context.serialize(value)));
      return object;
    }
  }

  private final Writer out;
  private final PrintWriter err;
  private final StatusLine statusLine;

  /** Progress is drawn only if {@code errIsTerminal}, which is asked once there is some to draw. */
  public Output(Writer out, Writer err, BooleanSupplier errIsTerminal) {
    this.out = out;
    this.err = new PrintWriter(err, true);
    this.statusLine = new StatusLine(this.err, errIsTerminal);
  }

  public void line(String text) {
    write(Text.printable(text) + "\n");
  }

  public void table(Table table) {
    StringBuilder text = new StringBuilder();
    table.lines().forEach(line -> text.append(line).append('\n'));
    write(text.toString());
  }

  /**
   * Prints a record or map on one line, with names in snake case, enums in lower case and keys
   * sorted.
   */
  public void json(Object value) {
    line(Json.GSON.toJson(value));
  }

  /** A remark that is no part of the result. */
  public void note(String text) {
    statusLine.eraseFor(() -> err.println(Text.printable(text)));
  }

  public void error(String message) {
    note("eigendex: " + message);
  }

  public void trace(Throwable fault) {
    Throwables.getStackTraceAsString(fault).lines().forEach(line -> note(line.replace("\t", "  ")));
  }

  public Progress progress() {
    return new Progress(statusLine);
  }

  private void write(String text) {
    statusLine.eraseFor(
        () -> {
          try {
            out.write(text);
            out.flush();
          } catch (IOException e) {
            throw new Closed(e);
          }
        });
  }
}
