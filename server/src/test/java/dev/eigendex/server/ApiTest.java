package dev.eigendex.server;

import static dev.eigendex.server.Fixtures.QUICK;
import static dev.eigendex.server.Fixtures.assertFails;
import static dev.eigendex.server.Fixtures.filled;
import static dev.eigendex.server.Fixtures.ids;
import static dev.eigendex.server.Fixtures.item;
import static dev.eigendex.server.Fixtures.open;
import static dev.eigendex.server.Fixtures.png;
import static dev.eigendex.server.Fixtures.upTo;
import static dev.eigendex.server.Fixtures.view;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eigendex.EigendexException;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Limits;
import dev.eigendex.Region;
import dev.eigendex.Search;
import dev.eigendex.cli.demo.Toy;
import dev.eigendex.client.CallException;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Images;
import dev.eigendex.client.Reason;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.client.RemoteOperation;
import dev.eigendex.image.Png;
import dev.eigendex.testing.Pictures;
import dev.eigendex.v1.Box;
import dev.eigendex.v1.By;
import dev.eigendex.v1.Change;
import dev.eigendex.v1.Components;
import dev.eigendex.v1.Crop;
import dev.eigendex.v1.EigendexServiceGrpc;
import dev.eigendex.v1.Enrollment;
import dev.eigendex.v1.Entry;
import dev.eigendex.v1.Eyes;
import dev.eigendex.v1.Image;
import dev.eigendex.v1.Index;
import dev.eigendex.v1.Match;
import dev.eigendex.v1.Method;
import dev.eigendex.v1.SearchOptions;
import dev.eigendex.v1.SearchOutcome;
import dev.eigendex.v1.SearchRequest;
import dev.eigendex.v1.SearchResult;
import dev.eigendex.v1.Settings;
import dev.eigendex.v1.Stage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Every call through the SDK and a socket, with the library itself as the oracle. */
@Timeout(60)
class ApiTest {
  @TempDir static Path data;
  private static Galleries library;
  private static EigendexServer server;
  private static EigendexClient client;
  private static RemoteGallery shared;

  @BeforeAll
  static void start() {
    library = open(data);
    server = EigendexServer.start(library, ServerOptions.loopback(0));
    client = EigendexClient.connect(server.address());
    shared = filled(client, "shared", 40);
    shared.learn().await();
  }

  @AfterAll
  static void stop() {
    client.close();
    server.close();
  }

  @Test
  void searchesGiveTheLibrarysAnswers() {
    var expected = library.get("shared").search(Pictures.view(3, 99), Search.top(5).byLabel());
    var options = SearchOptions.newBuilder().setTop(5).setBy(By.BY_LABEL).build();

    for (Image query : List.of(view(3, 99), Images.of(png(3, 99)))) {
      SearchResult result = shared.search(query, options);
      assertThat(
              result.getMatchesList().stream().map(m -> m.getId() + m.getLabel() + m.getDistance()))
          .containsExactlyElementsOf(
              expected.matches().stream().map(m -> m.id() + m.label() + m.distance()).toList());
      assertThat(result.getMatches(0).getLabel()).isEqualTo("s3");
      assertThat(result.getGeneration()).isPositive().isEqualTo(expected.generation());
      assertThat(result.getResidual()).isEqualTo(expected.residual());
      assertThat(result.getVerdict().name()).isEqualTo("VERDICT_" + expected.verdict());
    }
  }

  @Test
  void searchOptionsReachTheLibrary() {
    SearchOptions plain = SearchOptions.getDefaultInstance();
    assertThat(shared.searchById("e7", plain).getMatchesList()).hasSize(10);
    assertThat(
            shared
                .searchById(
                    "e7", plain.toBuilder().setWithin(1e-3).setIndex(Index.INDEX_SCAN).build())
                .getMatchesList())
        .extracting(Match::getId)
        .containsExactly("e7");
    assertThat(
            shared.searchById("e7", plain.toBuilder().putWhere("a", "b").build()).getMatchesList())
        .isEmpty();
    assertFails(
        Reason.INVALID_ARGUMENT,
        () -> shared.searchById("e7", plain.toBuilder().setRecall(2).build()));
    assertFails(
        Reason.INVALID_ARGUMENT,
        () -> shared.searchById("e7", plain.toBuilder().setByValue(9).build()));
    assertFails(Reason.INVALID_ARGUMENT, () -> shared.search(view(1, 1), 0));
    assertFails(Reason.LIMIT_EXCEEDED, () -> shared.search(view(1, 1), Limits.TOP + 1));
  }

  @Test
  void aBatchFailsItemByItem() {
    SearchOptions one = SearchOptions.newBuilder().setTop(1).build();
    List<Image> queries =
        new ArrayList<>(upTo(600).stream().map(n -> view(n % 8, 100 + n)).toList());
    queries.set(1, Image.getDefaultInstance());
    queries.set(2, Images.of("not a picture".getBytes(UTF_8)));

    List<SearchOutcome> outcomes = shared.searchMany(queries, one);

    assertThat(outcomes).hasSize(600);
    assertThat(outcomes.get(1).getFailure().getReason()).isEqualTo("INVALID_ARGUMENT");
    assertThat(outcomes.get(2).getFailure().getReason()).isEqualTo("NOT_AN_IMAGE");
    for (int n = 3; n < 600; n++) {
      assertThat(outcomes.get(n).getResult().getMatches(0).getLabel()).isEqualTo("s" + n % 8);
    }
    List<SearchOutcome> byId = shared.searchManyById(List.of("nobody", "e5"), one);
    assertThat(byId.get(0).getFailure().getReason()).isEqualTo("ENTRY_NOT_FOUND");
    assertThat(byId.get(1).getResult().getMatches(0).getId()).isEqualTo("e5");
  }

  @Test
  void verifiesProjectsAndDrawsAsTheLibraryDoes() {
    Gallery gallery = library.get("shared");
    var picture = Pictures.view(2, 77);

    assertThat(shared.verify(view(2, 77), "s2").getDistance())
        .isEqualTo(gallery.verify(picture, "s2").distance());
    assertThat(
            com.google.common.primitives.Floats.toArray(
                shared.project(view(2, 77)).getCoordinatesList()))
        .isEqualTo(gallery.project(picture).values());
    assertThat(shared.eigenimages(3).getEigenimages(2).getPicture().getSamples().toByteArray())
        .isEqualTo(gallery.eigenimages(3).components().get(2).picture().samples());
    assertThat(shared.reconstruct(view(2, 77), List.of(1, 4)).getSteps(1).getError())
        .isEqualTo(gallery.reconstruct(picture, List.of(1, 4)).steps().get(1).error());
    assertFails(Reason.LABEL_NOT_FOUND, () -> shared.verify(view(2, 77), "nobody"));
  }

  @Test
  void aStoredPictureIsNotCroppedAgain() {
    RemoteGallery objects = client.gallery("objects");
    objects.create(Fixtures.QUICK.toBuilder().setCrop(Crop.CROP_OBJECT).build());
    var toys =
        Stream.of(Toy.BOAT, Toy.CHAIR, Toy.TEAPOT)
            .map(toy -> Images.of(Png.encode(toy.photograph(0))))
            .toList();
    var ids = toys.stream().map(toy -> objects.enroll("toy", toy).getEntry().getId()).toList();

    assertThat(objects.projectById(ids.getFirst())).isEqualTo(objects.project(toys.getFirst()));
    assertThat(objects.reconstructById(ids.getFirst(), List.of(1)))
        .isEqualTo(objects.reconstruct(toys.getFirst(), List.of(1)));
    assertFails(Reason.ENTRY_NOT_FOUND, () -> objects.projectById("absent"));
    objects.drop();
  }

  @Test
  void aRegionReachesTheLibrary() {
    Gallery gallery = library.get("shared");
    Image boxed =
        view(2, 77).toBuilder()
            .setBox(Box.newBuilder().setX(1).setY(4).setWidth(20).setHeight(25))
            .build();
    Image eyed =
        view(2, 77).toBuilder()
            .setEyes(Eyes.newBuilder().setLeftX(11).setLeftY(12).setRightX(21).setRightY(13))
            .build();

    assertThat(shared.project(boxed).getResidual())
        .isEqualTo(
            gallery.project(Pictures.view(2, 77).at(new Region.Box(1, 4, 20, 25))).residual());
    assertThat(shared.project(eyed).getResidual())
        .isEqualTo(
            gallery.project(Pictures.view(2, 77).at(new Region.Eyes(11, 12, 21, 13))).residual());
  }

  @Test
  void entriesAreWrittenReadRelabelledAndDeleted() {
    RemoteGallery gallery = filled(client, "entries", 16);
    Enrollment full =
        item(3).toBuilder().setId("a/b ü?").setPose(0).putMetadata("shelf", "上").build();

    assertThat(gallery.enroll(full).getChange()).isEqualTo(Change.CHANGE_ADDED);
    assertThat(gallery.enroll(full).getChange()).isEqualTo(Change.CHANGE_UNCHANGED);
    assertThat(gallery.get("a/b ü?"))
        .isEqualTo(
            Entry.newBuilder()
                .setId("a/b ü?")
                .setLabel("s3")
                .setPose(0)
                .putMetadata("shelf", "上")
                .build());
    assertThat(gallery.getWithMaster("e3").getMasterPng().toByteArray())
        .isEqualTo(Png.encode(Pictures.view(3, 3)));
    assertThat(gallery.relabelEntry("e1", null).hasLabel()).isFalse();
    assertThat(gallery.relabel("s3", "three")).isEqualTo(3);
    assertThat(gallery.entries("three").map(Entry::getId)).containsExactly("a/b ü?", "e11", "e3");
    assertThat(gallery.deleteLabel("three")).isEqualTo(3);
    assertThat(gallery.delete(List.of("e0", "nobody"))).containsExactly("e0");
    assertFails(Reason.ENTRY_NOT_FOUND, () -> gallery.get("e0"));
    assertThat(gallery.status().getImages()).isEqualTo(13);
  }

  @Test
  void pagesCoverEveryEntryOnce() {
    RemoteGallery gallery = filled(client, "paged", 1100);

    assertThat(ids(gallery))
        .containsExactlyElementsOf(upTo(1100).stream().map(n -> "e" + n).sorted().toList());
    assertThat(gallery.page(null, 0, "").getEntriesCount()).isEqualTo(100);
    assertThat(gallery.page(null, 5000, "").getEntriesCount()).isEqualTo(1000);
    assertFails(Reason.INVALID_ARGUMENT, () -> gallery.page(null, 1, "not a token"));
  }

  @Test
  void settingsThatAreUnsetTakeTheDefaultAndThenStay() {
    RemoteGallery gallery = filled(client, "settings", 16);
    Settings created = gallery.status().getSettings();
    Settings five =
        Settings.newBuilder().setComponents(Components.newBuilder().setCount(5)).build();

    assertThat(created.getMethod()).isEqualTo(Method.METHOD_KLT);
    assertThat(created.getFalseAccept()).isEqualTo(0.01);
    assertThat(gallery.createIfAbsent().getSettings()).isEqualTo(created);
    assertFails(Reason.GALLERY_EXISTS, () -> gallery.create(QUICK));
    assertThat(assertFails(Reason.SETTINGS_CONFLICT, () -> gallery.createIfAbsent(five)))
        .hasMessageContaining("components auto, not 5")
        .hasMessageContaining("reindex");

    List<Stage> stages = new ArrayList<>();
    long generation = gallery.reindex(five).await(progress -> stages.add(progress.getStage()));

    assertThat(stages).endsWith(Stage.STAGE_DONE);
    assertThat(gallery.status().getGeneration()).isEqualTo(generation);
    assertThat(gallery.status().getSettings())
        .isEqualTo(created.toBuilder().mergeFrom(five).build());
    assertThat(gallery.async().purge().thenCompose(RemoteOperation::completion).join())
        .isGreaterThan(generation);
    assertThat(gallery.check().getProblemsList()).isEmpty();

    gallery.drop();
    assertThat(client.galleries()).contains("shared").doesNotContain("settings");
    assertFails(Reason.GALLERY_NOT_FOUND, gallery::status);
  }

  @Test
  void aCancelledOperationLeavesTheOldGenerationServing() {
    RemoteGallery gallery = filled(client, "cancelled", 300);
    // Operations run in turn, so the last is still waiting.
    List<RemoteOperation> queued =
        upTo(12).stream().map(_ -> gallery.async().reindex(QUICK)).toList().stream()
            .map(CompletableFuture::join)
            .toList();
    queued.reversed().forEach(RemoteOperation::cancel);

    long succeeded = 0;
    for (RemoteOperation operation : queued) {
      try {
        operation.await();
        succeeded++;
      } catch (CallException e) {
        assertThat(e.reason()).isEqualTo(Reason.CANCELLED);
      }
    }
    assertThat(succeeded).isLessThan(12).isEqualTo(gallery.status().getGeneration());
  }

  @Test
  void aBackupRestoresAndADamagedOneChangesNothing(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("backup");
    RemoteGallery original = filled(client, "original", 900);
    RemoteGallery copy = client.gallery("copy");
    original.backup(file);
    byte[] bytes = Files.readAllBytes(file);

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(copy.restore(file, false).getImages()).isEqualTo(900);
    assertFails(Reason.GALLERY_EXISTS, () -> copy.restore(file, false));
    assertFails(
        Reason.DAMAGED_BACKUP,
        () -> copy.restore(new ByteArrayInputStream(bytes, 0, bytes.length / 2), true));
    assertFails(Reason.DAMAGED_BACKUP, () -> copy.restore(InputStream.nullInputStream(), true));
    assertThat(copy.entries(null)).containsExactlyElementsOf(original.entries(null).toList());
    assertFails(Reason.GALLERY_NOT_FOUND, () -> client.gallery("nothing").backup(file));
    assertThat(file).hasBinaryContent(bytes);
    assertThat(folder.toFile().list()).containsExactly("backup");
  }

  @Test
  void theLargestImageAndALargeReplyNeedNoSettings() {
    RemoteGallery gallery = client.gallery("large");
    gallery.create(QUICK);
    byte[] largest = Arrays.copyOf(png(1, 1), Limits.IMAGE_BYTES);
    String note = "n".repeat(60_000);
    gallery.enrollAll(
        upTo(110), n -> item(n).toBuilder().putMetadata("note", note).build(), (_, _) -> {});

    SearchResult result = gallery.search(Images.of(largest), 110);

    assertThat(result.getMatches(0).getId()).isEqualTo("e1");
    assertThat(result.getSerializedSize()).isGreaterThan(6_000_000);
    assertFails(
        Reason.LIMIT_EXCEEDED,
        () -> gallery.search(Images.of(new byte[Limits.IMAGE_BYTES + 1]), 1));
    // Sent without the SDK, which would refuse it first.
    var request =
        SearchRequest.newBuilder().setImage(Images.of(new byte[EigendexClient.MAX_REQUEST_BYTES]));
    assertThatThrownBy(
            () -> EigendexServiceGrpc.newBlockingStub(client.channel()).search(request.build()))
        .hasMessageContaining("INVALID_ARGUMENT: the request is past the limit");
  }

  @Test
  void aLongMessageStillArrives() {
    assertThat(assertFails(Reason.ENTRY_NOT_FOUND, () -> shared.get("語".repeat(1000))))
        .hasMessageContaining("語語語");
  }

  @Test
  void theSdkKnowsEveryReasonAndLimitOfTheLibrary() {
    assertThat(Arrays.stream(Reason.values()).map(Enum::name))
        .containsAll(Arrays.stream(EigendexException.Reason.values()).map(Enum::name).toList());
    assertThat(Images.MAX_FILE_BYTES).isEqualTo(Limits.IMAGE_BYTES);
  }
}
