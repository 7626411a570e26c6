package dev.eigendex.bench.wide;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.protobuf.MessageOrBuilder;
import com.google.protobuf.util.JsonFormat;
import dev.eigendex.Galleries;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.bench.Folders;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.server.EigendexServer;
import dev.eigendex.server.ServerOptions;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A temporary folder of galleries, and the four ways in to them. */
final class Site implements AutoCloseable {
  final Path folder = Files.createTempDirectory("eigendex-bench");
  final Galleries galleries = Galleries.open(folder.resolve("served"), RelearnPolicy.MANUAL);
  private final EigendexServer server;
  final EigendexClient client;

  Site() throws IOException {
    server = EigendexServer.start(galleries, ServerOptions.loopback(0));
    client = EigendexClient.connect(server.address());
  }

  /** The server holds its data directory, so the command gets a copy of a gallery. */
  void copyForCommand(String gallery) throws IOException {
    Path from = folder.resolve("served", "galleries", gallery);
    Path to = Files.createDirectories(folder.resolve("eigendex-data", "galleries"));
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.toList()) {
        Files.copy(file, to.resolve(gallery).resolve(from.relativize(file)));
      }
    }
  }

  void get(String path) throws IOException {
    finish(connect(path));
  }

  void post(String path, MessageOrBuilder body) throws IOException {
    HttpURLConnection call = connect(path);
    call.setDoOutput(true);
    call.setRequestProperty("Content-Type", "application/json");
    call.getOutputStream().write(JsonFormat.printer().print(body).getBytes(StandardCharsets.UTF_8));
    finish(call);
  }

  private HttpURLConnection connect(String path) throws IOException {
    return (HttpURLConnection)
        URI.create("http://" + server.address() + path).toURL().openConnection();
  }

  /** Throws unless the call succeeded, and keeps the connection for the next. */
  private static void finish(HttpURLConnection call) throws IOException {
    try (var reply = call.getInputStream()) {
      reply.readAllBytes();
    }
  }

  /** Runs the launcher with arguments that spaces separate, and paths relative to the folder. */
  void command(String arguments) throws IOException, InterruptedException {
    run(Folders.launcher(), arguments);
  }

  void run(Path program, String arguments) throws IOException, InterruptedException {
    var builder =
        new ProcessBuilder(
            Stream.concat(Stream.of(program.toString()), Stream.of(arguments.split(" "))).toList());
    builder.environment().keySet().removeIf(name -> name.startsWith("EIGENDEX_"));
    Path log = folder.resolve("command.log");
    builder.directory(folder.toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
    if (builder.start().waitFor() != 0) {
      throw new IOException(arguments + " failed: " + Files.readString(log));
    }
  }

  @Override
  public void close() throws IOException {
    client.close();
    server.close();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
