package dev.eigendex.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.eigendex.Pixels;
import dev.eigendex.image.Png;
import dev.eigendex.testing.Pictures;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the real command: in this process, or in one of its own where signals matter. */
public record Cli(Map<String, String> environment) {
  /** What a run printed, and its exit status. */
  public record Run(int status, String out, String err) {
    public Run ok() {
      assertThat(status).as("the exit status, after: %s", err).isZero();
      return this;
    }

    public List<JsonObject> lines() {
      return out.lines().map(line -> JsonParser.parseString(line).getAsJsonObject()).toList();
    }

    public JsonObject json() {
      assertThat(lines()).hasSize(1);
      return lines().getFirst();
    }

    public int number(String field) {
      return json().get(field).getAsInt();
    }

    public List<String> column(String field) {
      return lines().stream().map(line -> line.get(field).getAsString()).toList();
    }
  }

  /** The command with this data directory as its default. */
  public static Cli on(Path data) {
    return new Cli(Map.of("EIGENDEX_DATA", data.toString()));
  }

  public Cli with(String variable, Object value) {
    Map<String, String> more = new HashMap<>(environment);
    more.put(variable, value.toString());
    return new Cli(more);
  }

  public Run run(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        new Main(out, err, environment, () -> false).run(words(arguments).toArray(String[]::new));
    assertThat(err.toString()).doesNotContain("Exception", "internal error");
    return new Run(status, out.toString(), err.toString());
  }

  /** Starts without SIMD, which is quicker, and must change no result. */
  public Process start(Object... arguments) throws IOException {
    List<String> command =
        words(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "-XX:+UseSerialGC",
            "-Deigendex.brief=true",
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName());
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(command.stream(), words(arguments).stream()).toList());
    builder.environment().putAll(environment);
    return builder.start();
  }

  /** Writes {@code views} pictures of each of some subjects, as {@code folder/sN/M.png}. */
  public static Path subjects(Path folder, int subjects, int views) throws IOException {
    for (int subject = 0; subject < subjects; subject++) {
      for (int view = 0; view < views; view++) {
        save(folder.resolve("s" + subject, view + ".png"), Pictures.view(subject, view));
      }
    }
    return folder;
  }

  public static Path save(Path file, Pixels picture) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.write(file, Png.encode(picture));
  }

  private static List<String> words(Object... arguments) {
    return Arrays.stream(arguments).map(Object::toString).toList();
  }
}
