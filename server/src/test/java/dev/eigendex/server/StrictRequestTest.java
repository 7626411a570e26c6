package dev.eigendex.server;

import static dev.eigendex.server.Fixtures.assertFails;
import static dev.eigendex.server.Fixtures.filled;
import static dev.eigendex.server.Fixtures.item;
import static dev.eigendex.server.Fixtures.open;
import static dev.eigendex.server.Fixtures.png;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import com.linecorp.armeria.common.AggregatedHttpResponse;
import com.linecorp.armeria.common.HttpMethod;
import com.linecorp.armeria.common.HttpStatus;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Reason;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.v1.Components;
import dev.eigendex.v1.DeleteLabelRequest;
import dev.eigendex.v1.EigendexServiceGrpc;
import dev.eigendex.v1.Enrollment;
import dev.eigendex.v1.Entry;
import dev.eigendex.v1.RestoreRequest;
import dev.eigendex.v1.SearchOptions;
import dev.eigendex.v1.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A request that is not understood in full is refused by name, and changes nothing. */
@Timeout(60)
class StrictRequestTest {
  private static EigendexServer server;
  private static EigendexClient client;
  private static RemoteGallery gallery;
  private static List<Entry> entries;

  @BeforeAll
  static void start(@TempDir Path data) {
    server = EigendexServer.start(open(data), ServerOptions.loopback(0));
    client = EigendexClient.connect(server.address());
    gallery = filled(client, "a", 8);
    Enrollment.Builder tagged = item(8).toBuilder();
    List.of("tenant", "zone", "b", "shelf", "a").forEach(key -> tagged.putMetadata(key, "A"));
    gallery.enroll(tagged.build());
    client.gallery("b").create(Fixtures.QUICK);
    entries = gallery.entries(null).toList();
  }

  @AfterEach
  void nothingHasChanged() {
    assertThat(client.galleries()).containsExactly("a", "b");
    assertThat(gallery.entries(null)).isEqualTo(entries);
  }

  @AfterAll
  static void stop() {
    client.close();
    server.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          POST|/a/delete-label|{"label":"s0","where":{"tenant":"A"},"dry_run":true}|unknown field where
          POST|/a/search|{"id":"e1","where":{"tenant":"A"}}|did you mean options.where?
          POST|/a/relabel-entry|{"id":"e1","lable":"x"}|lable; did you mean label?
          POST|/a/relabel-entry|{"id":"e1","lable":null}|unknown field lable
          POST|/a/search-many|{"images":[{},{"box":{"w":1}}]}|images[1].box.w; the known ones are x, y
          POST|/a/entries|{"enrollment":{}}|unknown field enrollment
          POST||{"gallery":"c","settings":{"crop":"face"}}|settings.crop must be one of CROP_NONE, CROP_OBJECT, CROP_FACE
          POST||{"gallery":"c","settings":{"crop":"crop_face"}}|settings.crop must be one of
          POST||{"gallery":"c","settings":{"crop":9}}|settings.crop must be one of
          POST||{"gallery":"c","crop":"CROP_FACE"}|did you mean settings.crop?
          POST||{"gallery":"c","exist_ok":"yes"}|exist_ok must be true or false
          POST|/a/delete-label|{"label":7}|label must be text, not a number
          POST|/a/delete-label|{"label":["s0"]}|label must be text, not a list
          POST|/a/delete-label|{"label":"\\ud800"}|label is not Unicode
          POST|/a/delete-label|{}|label
          POST|/a/relabel|{"old_label":"s0"}|label
          POST|/a/delete|{"ids":"e1"}|ids must be a list
          POST|/a/delete|{"ids":["e1",null]}|ids[1] must be text, not null
          POST|/a/search|{"id":"e1","options":{"where":{"k":null}}}|options.where.k must be text
          POST|/a/search|{"id":"e1","options":{"top":1.5}}|options.top must be a whole number
          POST|/a/search|{"id":"e1","options":{"top":4294967297}}|options.top must be a whole number
          POST|/a/search|{"id":"e1","options":{"within":"1d"}}|options.within must be a number
          POST|/a/search|{"id":"e1","options":5}|options must be an object
          POST|/a/search|{"id":"e1","image":{}}|give id or image, not both
          POST|/a/search|{"id":"e1","options":{"where":{"k":"1","k":"2"}}}|options.where.k is given twice
          POST|/a/delete-label|{"label":"s0","label":"s1"}|label is given twice
          POST|/a/relabel|{"old_label":"s0","oldLabel":"s1","newLabel":"x"}|oldLabel is given twice
          POST|/a/delete-label|{"label":"s0"}{"dry_run":true}|text after the body
          POST|/a/delete-label|{"label":"s0"} x|text after the body
          POST|/a/delete-label|{"label":"s0"|malformed at label
          POST|/a/delete-label|null|the body must be an object
          POST|/a/delete-label?dry_run=true|{"label":"s0"}|the query has dry_run
          POST|/a/delete-label?label=s1|{"label":"s0"}|the query has label
          POST|/a/delete-label|{"gallery":"b","label":"s0"}|gallery is "a" in the path
          POST|/a/purge|{"dry_run":true}|unknown field dry_run
          POST|/a/operations/1/cancel?id=2||id is "1" in the path
          DELETE|/a?gallery=b||gallery is "a" in the path
          DELETE|/a|{"gallery":"b"}|gallery is "a" in the path
          DELETE|/a;dry_run=true||must not have a semicolon
          POST|/a/relabel-entry|{"label":"x"}|id is missing
          GET|/a/entry||id is missing
          GET|/a/entries?page_token=zz||the page token
          DELETE|/a?label=s0||unknown query parameter label
          GET|/a/entries?lable=x||lable; did you mean label?
          GET|/a/entries|{"label":"s0"}|give label in the query
          GET|/a/entries?label=s0&label=s1||label twice
          GET|/a/entry?id=e1&with_master=1||with_master must be true or false
          GET|/a/operations/1?wait=5||wait must be a time
          GET|?gallery=a||this call takes none
          POST|/a/search|{"image":{"file":"photo.png"}}|image.file must be base64
          POST|/a/search|{"image":{"file":"AA AA"}}|image.file must be base64
          """)
  void json(HttpMethod method, String path, String body, String message) {
    String url = "/v1/galleries" + (path == null ? "" : path);
    assertRefused(Http.send(server.port(), method, url, body == null ? "" : body), message);
  }

  @Test
  void everySpellingOfTheMappingIsRead() {
    for (String options :
        List.of(
            "{\"top\":2,\"by\":\"BY_LABEL\",\"within\":\"Infinity\",\"where\":null}",
            "{\"top\":\"2\",\"by\":2,\"within\":1e3}",
            "{\"top\":2.0,\"index\":\"INDEX_UNSPECIFIED\"}")) {
      var reply =
          search("{\"gallery\":\"a\",\"image\":null,\"id\":\"e1\",\"options\":" + options + "}");
      assertThat(json(reply).getAsJsonObject("result").getAsJsonArray("matches")).hasSize(2);
    }
    for (String query : List.of("pageSize=3&gallery=a", "page_size=3&page_token=")) {
      var reply = Http.get(server.port(), "/v1/galleries/a/entries?" + query);
      assertThat(json(reply).getAsJsonArray("entries")).hasSize(3);
    }
  }

  @Test
  void base64IsReadInEveryCommonForm() {
    byte[] file = png(5, 5);
    String plain = Base64.getEncoder().encodeToString(file);
    String lines = Base64.getMimeEncoder().encodeToString(file);
    String urlSafe = Base64.getUrlEncoder().withoutPadding().encodeToString(file);
    assertThat(urlSafe).contains("-", "_");
    String body = "{\"image\":{\"file\":%s}}";
    JsonObject expected = json(search(body.formatted(new JsonPrimitive(plain))));

    assertThat(expected.toString()).contains("e5");
    for (String form : List.of(urlSafe, lines, "data:image/png;base64," + plain)) {
      assertThat(json(search(body.formatted(new JsonPrimitive(form))))).isEqualTo(expected);
    }
    // A line break that is not escaped is not JSON.
    assertRefused(search(body.formatted('"' + lines + '"')), "malformed at image.file");
  }

  @Test
  void metadataComesInTheOrderOfItsKeys() {
    var entry =
        json(Http.get(server.port(), "/v1/galleries/a/entry?id=e8")).getAsJsonObject("entry");
    assertThat(entry.getAsJsonObject("metadata").keySet())
        .containsExactly("a", "b", "shelf", "tenant", "zone");
  }

  @Test
  void protobuf() {
    SearchOptions.Builder options = SearchOptions.newBuilder();
    assertRefused(
        () -> gallery.searchById("e1", options.clone().setUnknownFields(varint(9)).build()),
        "options.9 is no field number of SearchOptions");
    assertRefused(
        () -> gallery.searchById("e1", options.clone().setUnknownFields(varint(3)).build()),
        "options.where has the wrong wire type");
    assertRefused(
        () -> client.gallery("c").create(Settings.newBuilder().setCropValue(9).build()),
        "settings.crop has no value numbered 9");
    var two = Components.newBuilder().setVariance(0.5).setUnknownFields(varint(2));
    assertRefused(
        () -> gallery.reindex(Settings.newBuilder().setComponents(two).build()),
        "settings.components.count does not go with variance");
    var delete = DeleteLabelRequest.newBuilder().setGallery("a").setLabel("s0");
    var stub = EigendexServiceGrpc.newBlockingStub(client.channel());
    assertThatThrownBy(() -> stub.deleteLabel(delete.setUnknownFields(varint(3)).build()))
        .hasMessageContaining("3 is no field number of DeleteLabelRequest");
  }

  @Test
  void streams(@TempDir Path folder) throws Exception {
    Enrollment newer = item(9).toBuilder().setUnknownFields(varint(99)).build();
    assertRefused(
        () -> gallery.enrollAll(List.of(newer), item -> item, (_, _) -> {}), "enrollment.99");

    gallery.backup(folder.resolve("backup"));
    ByteString backup = ByteString.copyFrom(Files.readAllBytes(folder.resolve("backup")));
    var restore = EigendexServiceGrpc.newBlockingV2Stub(client.channel()).restore();
    restore.write(RestoreRequest.newBuilder().setGallery("c").build());
    restore.write(RestoreRequest.newBuilder().setGallery("d").setData(backup).build());
    restore.halfClose();
    assertThatThrownBy(restore::read).hasMessageContaining("must keep to the gallery");
  }

  private static UnknownFieldSet varint(int number) {
    var field = UnknownFieldSet.Field.newBuilder().addVarint(1).build();
    return UnknownFieldSet.newBuilder().addField(number, field).build();
  }

  private static AggregatedHttpResponse search(String body) {
    return Http.post(server.port(), "/v1/galleries/a/search", body);
  }

  private static void assertRefused(ThrowingCallable call, String message) {
    assertThat(assertFails(Reason.INVALID_ARGUMENT, call)).hasMessageContaining(message);
  }

  private static void assertRefused(AggregatedHttpResponse reply, String message) {
    assertThat(reply.status()).as(reply.contentUtf8()).isEqualTo(HttpStatus.BAD_REQUEST);
    assertThat(json(reply).get("message").getAsString()).contains(message);
    assertThat(reply.contentUtf8()).contains("INVALID_ARGUMENT");
  }

  private static JsonObject json(AggregatedHttpResponse reply) {
    return JsonParser.parseString(reply.contentUtf8()).getAsJsonObject();
  }
}
