package dev.eigendex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.eigendex.Enrollment;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.Settings;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Images;
import dev.eigendex.opensearch.Identity;
import dev.eigendex.server.EigendexServer;
import dev.eigendex.server.ServerOptions;
import dev.eigendex.testing.Pictures;
import dev.eigendex.testing.SharedData;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ServeTest {
  private static final String KEY = "a-key-that-is-long-enough-for-the-server";

  private static final Settings PIXELS = Settings.DEFAULTS.withFeatures(Settings.Features.PIXELS);
  private static final boolean WITH_GRPCURL =
      System.getenv("CI") != null
          || Splitter.on(File.pathSeparator)
              .splitToStream(System.getenv("PATH"))
              .anyMatch(folder -> Files.isExecutable(Path.of(folder, "grpcurl")));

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
    List<JsonObject> before;
    try (Served server = Served.by(cli)) {
      cli.run("enroll", manifest, "--features", "pixels", "--server", server.address()).ok();
      before = agreedMatches(cli, server, probes);
      assertThat(cli.run("delete", "--label", "s1").err()).contains("server on 127.0.0.1:");
    }
    try (Served server = Served.by(cli)) {
      assertThat(agreedMatches(cli, server, probes)).isEqualTo(before);
    }
    assertThat(cli.run("search", probes, "--json").lines()).isEqualTo(before);
    assumeTrue(WITH_GRPCURL, "grpcurl is not on the PATH, so only the other two were compared");
  }

  @Test
  void keysAndCertificatesComeFromTheEnvironment() throws Exception {
    Identity own = Identity.make(temp, "localhost");
    Identity friend = Identity.make(temp, "friend");
    Cli serving =
        Cli.on(temp.resolve("data"))
            .with("EIGENDEX_API_KEYS", "write " + KEY + ";admin " + KEY + "2")
            .with("EIGENDEX_TLS_CERT", own.certificate())
            .with("EIGENDEX_TLS_KEY", own.key())
            .with("EIGENDEX_TLS_CLIENT_CA", friend.certificate())
            .with("EIGENDEX_KEYS", "");
    try (Served server = Served.by(serving)) {
      Cli anonymous =
          new Cli(Map.of("EIGENDEX_SERVER", server.address()))
              .with("EIGENDEX_CA", own.certificate());
      Cli known =
          anonymous
              .with("EIGENDEX_CLIENT_CERT", friend.certificate())
              .with("EIGENDEX_CLIENT_KEY", friend.key());
      Cli writer = known.with("EIGENDEX_API_KEY", KEY);
      assertThat(anonymous.run("drop", "g").err())
          .contains("cannot reach")
          .doesNotContain("Pipeline");
      assertThat(known.run("status").err()).contains("EIGENDEX_API_KEY");
      assertThat(known.run("status", "--ca", friend.key()).err()).contains("PEM");

      writer.run("enroll", Cli.subjects(temp.resolve("photos"), 2, 1), "--features", "pixels").ok();
      assertThat(writer.run("drop", "default").status()).isEqualTo(1);
      assertThat(writer.run("status", "--json").number("images")).isEqualTo(2);
      Path keyFile = Files.writeString(temp.resolve("key"), "\uFEFF" + KEY + "2\r\n");
      writer.run("drop", "default", "--api-key-file", keyFile).ok();
    }
  }

  @Test
  void anInterruptCancelsAReindexOnTheServer() throws Exception {
    Galleries galleries = Galleries.open(temp.resolve("data"), RelearnPolicy.MANUAL);
    Gallery gallery = galleries.create("default", PIXELS);
    gallery.enroll(
        IntStream.range(0, 400).mapToObj(i -> Enrollment.of(null, Pictures.view(i, 0))).toList());
    try (var server = EigendexServer.start(galleries, ServerOptions.loopback(0))) {
      Cli cli = new Cli(Map.of("EIGENDEX_SERVER", server.address()));
      var reindex = new FutureTask<>(() -> cli.run("reindex", "--frame", "256x256"));
      Thread thread = Thread.ofPlatform().start(reindex);
      while (gallery.status().running() == null && thread.isAlive()) {
        Thread.sleep(1);
      }
      thread.interrupt();
      assertThat(reindex.get().err()).contains("cancelled");
      assertThat(gallery.settings()).isEqualTo(PIXELS);
    }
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
        assertThat(hits(lines.get(i))).hasSize(5).isEqualTo(bySdk);
        if (WITH_GRPCURL) {
          assertThat(hits(grpcurl(server, probe))).isEqualTo(bySdk);
        }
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
