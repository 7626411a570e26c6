package dev.eigendex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Images;
import dev.eigendex.testing.SharedData;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ServeTest {
  private static final String KEY = "a-key-that-is-long-enough-for-the-server";

  @TempDir Path temp;

  /** The serve command in a process of its own. Closing sends SIGTERM, which must end it well. */
  private record Served(Process process, String address) implements AutoCloseable {
    static Served by(Cli cli) throws IOException {
      Process process = cli.start("serve", "--port", 0, "--json");
      String line = process.inputReader(UTF_8).readLine();
      assertThat(line)
          .as(() -> String.join("\n", process.errorReader(UTF_8).lines().toList()))
          .isNotNull();
      return new Served(
          process, "localhost:" + JsonParser.parseString(line).getAsJsonObject().get("port"));
    }

    @Override
    public void close() {
      process.toHandle().destroy();
      List<String> log = process.errorReader(UTF_8).lines().toList();
      assertThat(process.onExit().join().exitValue()).as("%s", log).isZero();
      assertThat(log)
          .noneMatch(
              line ->
                  line.contains(KEY) || line.matches(".*(WARNING(?!: Using incubator)|SEVERE).*"));
    }
  }

  private record Hit(String id, String label, double distance) {}

  @Test
  void theCommandTheSdkAndGrpcurlAgreeBeforeAndAfterARestart() throws IOException {
    Cli cli = Cli.on(temp.resolve("data"));
    Path manifest = SharedData.path("splits/orl-5.enroll.csv");
    Path probes = SharedData.path("splits/orl-5.probe.csv");
    if (System.getenv("CI") == null) {
      assumeTrue(
          Splitter.on(File.pathSeparator)
              .splitToStream(System.getenv("PATH"))
              .anyMatch(folder -> Files.isExecutable(Path.of(folder, "grpcurl"))),
          "grpcurl is not on the PATH");
    }
    List<JsonObject> before;
    try (Served server = Served.by(cli)) {
      cli.run("enroll", manifest, "--server", server.address()).ok();
      before = agreedMatches(cli, server, probes);
      assertThat(cli.run("delete", "--label", "s1").err()).contains("server on 127.0.0.1:");
    }
    try (Served server = Served.by(cli)) {
      assertThat(agreedMatches(cli, server, probes)).isEqualTo(before);
    }
    assertThat(cli.run("search", probes, "--json").lines()).isEqualTo(before);
  }

  private static List<JsonObject> agreedMatches(Cli cli, Served server, Path probes)
      throws IOException {
    List<JsonObject> lines =
        cli.run("search", probes, "--json", "--server", server.address()).ok().lines();
    assertThat(lines).hasSize(200);
    try (var client = EigendexClient.connect(server.address())) {
      for (int i = 0; i < lines.size(); i += 40) {
        Path probe = Path.of(lines.get(i).get("query").getAsString());
        List<Hit> bySdk =
            client.gallery("default").search(Images.read(probe), 5).getMatchesList().stream()
                .map(match -> new Hit(match.getId(), match.getLabel(), match.getDistance()))
                .toList();
        assertThat(hits(lines.get(i)))
            .hasSize(5)
            .isEqualTo(bySdk)
            .isEqualTo(hits(grpcurl(server, probe)));
      }
    }
    return lines;
  }

  private static JsonObject grpcurl(Served server, Path probe) throws IOException {
    String request =
        "{\"gallery\": \"default\", \"image\": {\"file\": \"%s\"}, \"options\": {\"top\": 5}}"
            .formatted(Base64.getEncoder().encodeToString(Files.readAllBytes(probe)));
    Process process =
        new ProcessBuilder(
                "grpcurl",
                "-plaintext",
                "-d",
                request,
                server.address(),
                "eigendex.v1.EigendexService/Search")
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    return JsonParser.parseReader(process.inputReader(UTF_8))
        .getAsJsonObject()
        .getAsJsonObject("result");
  }

  private static List<Hit> hits(JsonObject result) {
    return result.getAsJsonArray("matches").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .map(
            match ->
                new Hit(
                    match.get("id").getAsString(),
                    match.get("label").getAsString(),
                    match.get("distance").getAsDouble()))
        .toList();
  }
}
