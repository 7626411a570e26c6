package dev.eigendex.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.client.EigendexClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code eigendex serve} in a process of its own, with a client. */
final class ServerProcess implements AutoCloseable {
  final Process process;
  final EigendexClient client;

  ServerProcess(Path data, Path log) throws IOException {
    this(log, "--data", data.toString(), "--relearn-interval", "1s");
  }

  ServerProcess(Path log, String... options) throws IOException {
    ProcessBuilder serve = java("dev.eigendex.cli.Main", "serve", "--port", "0");
    serve.command().addAll(List.of(options));
    process = serve.redirectError(log.toFile()).start();
    String serving = process.inputReader().readLine();
    assertThat(serving).as(Files.readString(log)).startsWith("Serving");
    client = EigendexClient.connect(serving.substring(serving.lastIndexOf(' ') + 1));
  }

  /** A JVM that starts quickly, at the price of SIMD. */
  static ProcessBuilder java(String... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-cp",
                System.getProperty("java.class.path")));
    command.addAll(List.of(arguments));
    return new ProcessBuilder(command);
  }

  /** Sends SIGKILL. */
  void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
    client.close();
  }
}
