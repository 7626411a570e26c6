package dev.eigendex.bench.server;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code eigendex serve} under a fixed heap, which exits if that runs out. */
public record ServerProcess(Process process, String address) implements AutoCloseable {
  public static ServerProcess start(Path data, String heap, String... options) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-Xmx" + heap,
            "-XX:+ExitOnOutOfMemoryError",
            "-cp",
            System.getProperty("java.class.path")));
    command.addAll(
        List.of("dev.eigendex.cli.Main", "serve", "--port", "0", "--data", data.toString()));
    command.addAll(List.of(options));
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String serving = requireNonNull(process.inputReader().readLine(), "the server did not start");
    return new ServerProcess(process, serving.substring(serving.lastIndexOf(' ') + 1));
  }

  /** Sends SIGKILL, so that only what is durable is left. */
  @Override
  public void close() {
    var _ = process.destroyForcibly().onExit().join();
  }
}
