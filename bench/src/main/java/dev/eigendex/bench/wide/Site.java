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
import org.apache.lucene.util.IOUtils;

/** A temporary folder of galleries, and the ways in to them. */
final class Site implements AutoCloseable {
  final Path folder = Files.createTempDirectory("eigendex-bench");
  final Galleries galleries = Galleries.open(folder.resolve("served"), RelearnPolicy.MANUAL);
  private final EigendexServer server;
  final EigendexClient client;
  final Sdk python;
  final Sdk node;

  Site() throws IOException {
    server = EigendexServer.start(galleries, ServerOptions.loopback(0));
    client = EigendexClient.connect(server.address());
    python = new Sdk("python", server.address(), folder);
    node = new Sdk("node", server.address(), folder);
  }

  /** Serves a copy of a gallery from another data directory, which must be closed. */
  void adopt(Path data, String gallery) throws IOException {
    copy(gallery, data, folder.resolve("served"));
    copy(gallery, data, folder.resolve("eigendex-data"));
  }

  /** The server holds its data directory, so the command gets a copy of a gallery. */
  void copyForCommand(String gallery) throws IOException {
    copy(gallery, folder.resolve("served"), folder.resolve("eigendex-data"));
  }

  private static void copy(String gallery, Path fromData, Path toData) throws IOException {
    Path from = fromData.resolve("galleries", gallery);
    Path to = Files.createDirectories(toData.resolve("galleries")).resolve(gallery);
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.toList()) {
        // Or the first row to sync anything would pay for writing these.
        IOUtils.fsync(Files.copy(file, to.resolve(from.relativize(file))), Files.isDirectory(file));
      }
    }
  }

  void get(String path) throws IOException {
    finish(connect(path));
  }

  void post(String path, MessageOrBuilder body) throws IOException {
    post(path, JsonFormat.printer().print(body));
  }

  void post(String path, String json) throws IOException {
    HttpURLConnection call = connect(path);
    call.setDoOutput(true);
    call.setRequestProperty("Content-Type", "application/json");
    call.getOutputStream().write(json.getBytes(StandardCharsets.UTF_8));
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
    python.close();
    node.close();
    client.close();
    server.close();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
