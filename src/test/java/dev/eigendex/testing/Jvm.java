package dev.eigendex.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs a class in a JVM of its own, under a 512 MB heap. */
public final class Jvm {
  public static final String CLASS_PATH = System.getProperty("java.class.path");

  private Jvm() {}

  /** Returns all that it printed. */
  public static String run(
      String classPath, Map<String, String> environment, Class<?> main, String argument)
      throws Exception {
    return run(
        environment,
        List.of("--enable-native-access=ALL-UNNAMED", "-cp", classPath, main.getName(), argument));
  }

  public static String run(Map<String, String> environment, List<String> arguments)
      throws Exception {
    Path log = Files.createTempFile("eigendex", ".log");
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    var command = new ArrayList<>(List.of(java.toString(), "-Xmx512m", "-XX:+UseSerialGC"));
    command.addAll(arguments);
    var builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("finished").isTrue();
      return Files.readString(log);
    } finally {
      process.destroyForcibly();
      Files.delete(log);
    }
  }
}
