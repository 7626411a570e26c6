package dev.eigendex.server;

import static dev.eigendex.server.Fixtures.filled;
import static dev.eigendex.server.Fixtures.item;
import static dev.eigendex.server.Fixtures.open;
import static dev.eigendex.server.Fixtures.png;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.linecorp.armeria.common.AggregatedHttpResponse;
import com.linecorp.armeria.common.HttpStatus;
import dev.eigendex.Pixels;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Images;
import dev.eigendex.image.Png;
import dev.eigendex.testing.Tables;
import dev.eigendex.v1.Crop;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class JsonTest {
  @TempDir static Path data;
  private static EigendexServer server;

  @BeforeAll
  static void start() {
    server = EigendexServer.start(open(data), ServerOptions.loopback(0));
    try (var client = EigendexClient.connect(server.address())) {
      filled(client, "g", 16).enroll(item(1).toBuilder().setId("a/b ü+&").clearLabel().build());
    }
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void theManualsCurlExamplesWork(@TempDir Path folder) throws Exception {
    assumeTrue(
        new ProcessBuilder("sh", "-c", "command -v curl").start().waitFor() == 0, "needs curl");
    Files.write(folder.resolve("bracket.png"), png(1, 1));
    Files.write(folder.resolve("photo.png"), png(1, 2));
    Matcher example =
        Pattern.compile("```sh\n(API=.*?)```", Pattern.DOTALL)
            .matcher(Files.readString(Path.of("../docs/api.md")));
    assertThat(example.find()).isTrue();
    String script =
        "curl() { command curl --noproxy '*' -sS --fail \"$@\"; }\n"
            + example.group(1).replace("localhost:7700", server.address());

    Process shell =
        new ProcessBuilder("sh", "-ec", script)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    String output = new String(shell.getInputStream().readAllBytes(), UTF_8);

    assertThat(shell.waitFor()).as(output).isZero();
    assertThat(output.replaceAll("\\s", ""))
        .contains(
            "CHANGE_ADDED", "\"matches\":[{\"id\":", "\"label\":\"bracket\"", "\"deleted\":1");
  }

  @Test
  void zeroIsWrittenButWhatIsUnsetIsNot() {
    JsonObject entry =
        json(
            Http.get(
                server.port(), "/v1/galleries/g/entry?id=a%2Fb%20%C3%BC%2B%26&withMaster=true"));
    JsonObject deleted =
        json(Http.post(server.port(), "/v1/galleries/g/delete-label", "{\"label\": \"nobody\"}"));

    assertThat(entry.getAsJsonObject("entry").keySet()).containsExactlyInAnyOrder("id", "metadata");
    assertThat(entry.get("masterPng").getAsString()).startsWith("iVBOR");
    assertThat(deleted.get("deleted").getAsInt()).isZero();
  }

  @Test
  void aSearchForAllListsItsSubjectsEvenIfThereAreNone() {
    try (var client = EigendexClient.connect(server.address())) {
      var table = client.gallery("table");
      table.create(Fixtures.QUICK.toBuilder().setCrop(Crop.CROP_OBJECT).build());
      table.enroll("p4", Images.of(Png.encode(Tables.with(0, 4))));
    }
    JsonObject two = searchForAll(Tables.with(0, 4, 7));
    JsonObject none = searchForAll(Tables.with(0));

    assertThat(two.getAsJsonArray("subjects"))
        .map(subject -> subject.getAsJsonObject().get("box"))
        .containsExactly(
            two.get("box"), JsonParser.parseString("{x: 20, y: 18, width: 48, height: 48}"));
    assertThat(none.getAsJsonArray("subjects")).isEmpty();
    assertThat(none.has("box")).isFalse();
    var byId =
        Http.post(
            server.port(),
            "/v1/galleries/g/search",
            "{\"id\": \"e1\", \"options\": {\"all\": true}}");
    assertThat(byId.status()).isEqualTo(HttpStatus.BAD_REQUEST);
    assertThat(byId.contentUtf8()).contains("stored entry");
  }

  private static JsonObject searchForAll(Pixels picture) {
    String body =
        "{\"image\": {\"file\": \"%s\"}, \"options\": {\"all\": true, \"false_accept\": 0.1}}"
            .formatted(Base64.getEncoder().encodeToString(Png.encode(picture)));
    return json(Http.post(server.port(), "/v1/galleries/table/search", body))
        .getAsJsonObject("result");
  }

  @Test
  void anErrorCarriesItsReasonAndItsOwnText() {
    var response = Http.get(server.port(), "/v1/galleries/g/entry?id=100%25%C3%BC");

    assertThat(response.status()).isEqualTo(HttpStatus.NOT_FOUND);
    assertThat(json(response).get("message").getAsString()).endsWith("100%ü");
    assertThat(response.contentUtf8()).contains("ENTRY_NOT_FOUND", "eigendex.dev");
  }

  @Test
  void aMalformedRequestIsTheCallersFault() {
    for (String body :
        List.of(
            "{",
            "[]",
            "{\"idd\": \"e1\"}",
            "{\"image\": {\"file\": \"*\"}}",
            "{\"id\": \"e1\", \"options\": {\"top\": \"x\"}}",
            "")) {
      var response = Http.post(server.port(), "/v1/galleries/g/search", body);
      assertThat(response.status()).as(body).isEqualTo(HttpStatus.BAD_REQUEST);
      assertThat(response.contentUtf8()).as(body).contains("INVALID_ARGUMENT");
    }
    assertThat(
            Http.post(
                    server.port(),
                    "/v1/galleries/g/search",
                    "{\"id\": \"e1\"}",
                    "content-type",
                    "text/plain")
                .contentUtf8())
        .contains("INVALID_ARGUMENT", "JSON");
    assertThat(Http.get(server.port(), "/v1/galleries/g/entries?page_size=x").status())
        .isEqualTo(HttpStatus.BAD_REQUEST);
  }

  @Test
  void aLargePictureFitsInJson() {
    String file = Base64.getEncoder().encodeToString(Arrays.copyOf(png(5, 5), 16 << 20));

    var response =
        Http.post(
            server.port(),
            "/v1/galleries/g/search",
            "{\"image\": {\"file\": \"" + file + "\"}, \"options\": {\"top\": 1}}");

    assertThat(response.contentUtf8()).contains("\"e5\"");
  }

  private static JsonObject json(AggregatedHttpResponse response) {
    return JsonParser.parseString(response.contentUtf8()).getAsJsonObject();
  }
}
