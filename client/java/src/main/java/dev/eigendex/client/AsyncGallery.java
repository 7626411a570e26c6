package dev.eigendex.client;

import static dev.eigendex.client.Validation.checked;
import static dev.eigendex.client.Validation.text;

import dev.eigendex.v1.CheckRequest;
import dev.eigendex.v1.CheckResponse;
import dev.eigendex.v1.CreateGalleryRequest;
import dev.eigendex.v1.CreateGalleryResponse;
import dev.eigendex.v1.DeleteEntriesRequest;
import dev.eigendex.v1.DeleteEntriesResponse;
import dev.eigendex.v1.DeleteLabelRequest;
import dev.eigendex.v1.DeleteLabelResponse;
import dev.eigendex.v1.DropGalleryRequest;
import dev.eigendex.v1.DropGalleryResponse;
import dev.eigendex.v1.EigendexServiceGrpc;
import dev.eigendex.v1.EnrollRequest;
import dev.eigendex.v1.EnrollResponse;
import dev.eigendex.v1.Enrolled;
import dev.eigendex.v1.Enrollment;
import dev.eigendex.v1.Entry;
import dev.eigendex.v1.GalleryStatus;
import dev.eigendex.v1.GetEigenimagesRequest;
import dev.eigendex.v1.GetEigenimagesResponse;
import dev.eigendex.v1.GetEntryRequest;
import dev.eigendex.v1.GetEntryResponse;
import dev.eigendex.v1.GetGalleryRequest;
import dev.eigendex.v1.GetGalleryResponse;
import dev.eigendex.v1.Image;
import dev.eigendex.v1.LearnRequest;
import dev.eigendex.v1.ListEntriesRequest;
import dev.eigendex.v1.ListEntriesResponse;
import dev.eigendex.v1.ProjectRequest;
import dev.eigendex.v1.ProjectResponse;
import dev.eigendex.v1.PurgeRequest;
import dev.eigendex.v1.ReconstructRequest;
import dev.eigendex.v1.ReconstructResponse;
import dev.eigendex.v1.ReindexRequest;
import dev.eigendex.v1.RelabelEntryRequest;
import dev.eigendex.v1.RelabelEntryResponse;
import dev.eigendex.v1.RelabelRequest;
import dev.eigendex.v1.RelabelResponse;
import dev.eigendex.v1.SearchManyRequest;
import dev.eigendex.v1.SearchManyResponse;
import dev.eigendex.v1.SearchOptions;
import dev.eigendex.v1.SearchOutcome;
import dev.eigendex.v1.SearchRequest;
import dev.eigendex.v1.SearchResponse;
import dev.eigendex.v1.SearchResult;
import dev.eigendex.v1.Settings;
import dev.eigendex.v1.VerifyRequest;
import dev.eigendex.v1.VerifyResponse;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The calls of {@link RemoteGallery}, returning at once. A future fails with a {@link
 * CallException}, and cancelling it cancels its call.
 */
public final class AsyncGallery {
  private final Calls calls;
  private final String name;

  AsyncGallery(Calls calls, String name) {
    this.calls = calls;
    this.name = name;
  }

  public CompletableFuture<GalleryStatus> create(Settings settings) {
    return calls.unary(
        EigendexServiceGrpc.getCreateGalleryMethod(),
        CreateGalleryRequest.newBuilder().setGallery(name).setSettings(settings).build(),
        CreateGalleryResponse::getStatus);
  }

  public CompletableFuture<GalleryStatus> createIfAbsent(Settings settings) {
    return calls.unary(
        EigendexServiceGrpc.getCreateGalleryMethod(),
        CreateGalleryRequest.newBuilder()
            .setGallery(name)
            .setSettings(settings)
            .setExistOk(true)
            .build(),
        CreateGalleryResponse::getStatus);
  }

  public CompletableFuture<GalleryStatus> status() {
    return calls.unary(
        EigendexServiceGrpc.getGetGalleryMethod(),
        GetGalleryRequest.newBuilder().setGallery(name).build(),
        GetGalleryResponse::getStatus);
  }

  public CompletableFuture<DropGalleryResponse> drop() {
    return calls.unary(
        EigendexServiceGrpc.getDropGalleryMethod(),
        DropGalleryRequest.newBuilder().setGallery(name).build(),
        reply -> reply);
  }

  public CompletableFuture<Enrolled> enroll(Enrollment enrollment) {
    return calls.unary(
        EigendexServiceGrpc.getEnrollMethod(),
        EnrollRequest.newBuilder().setGallery(name).setEnrollment(checked(enrollment)).build(),
        EnrollResponse::getEnrolled);
  }

  public CompletableFuture<Enrolled> enroll(String label, Image image) {
    return enroll(Enrollment.newBuilder().setLabel(text(label, "label")).setImage(image).build());
  }

  public CompletableFuture<SearchResult> search(Image query, SearchOptions options) {
    return calls.unary(
        EigendexServiceGrpc.getSearchMethod(),
        SearchRequest.newBuilder()
            .setGallery(name)
            .setImage(query)
            .setOptions(checked(options))
            .build(),
        SearchResponse::getResult);
  }

  public CompletableFuture<SearchResult> search(Image query, int top) {
    return search(query, SearchOptions.newBuilder().setTop(top).build());
  }

  public CompletableFuture<SearchResult> searchById(String id, SearchOptions options) {
    return calls.unary(
        EigendexServiceGrpc.getSearchMethod(),
        SearchRequest.newBuilder()
            .setGallery(name)
            .setId(text(id, "id"))
            .setOptions(checked(options))
            .build(),
        SearchResponse::getResult);
  }

  public CompletableFuture<List<SearchOutcome>> searchMany(
      List<Image> queries, SearchOptions options) {
    return calls.unary(
        EigendexServiceGrpc.getSearchManyMethod(),
        SearchManyRequest.newBuilder()
            .setGallery(name)
            .addAllImages(queries)
            .setOptions(checked(options))
            .build(),
        SearchManyResponse::getOutcomesList);
  }

  public CompletableFuture<List<SearchOutcome>> searchManyById(
      List<String> ids, SearchOptions options) {
    return calls.unary(
        EigendexServiceGrpc.getSearchManyMethod(),
        SearchManyRequest.newBuilder()
            .setGallery(name)
            .addAllIds(Validation.ids(ids))
            .setOptions(checked(options))
            .build(),
        SearchManyResponse::getOutcomesList);
  }

  public CompletableFuture<VerifyResponse> verify(Image image, String label) {
    return verify(VerifyRequest.newBuilder(), image, label);
  }

  public CompletableFuture<VerifyResponse> verify(Image image, String label, double falseAccept) {
    return verify(VerifyRequest.newBuilder().setFalseAccept(falseAccept), image, label);
  }

  private CompletableFuture<VerifyResponse> verify(
      VerifyRequest.Builder request, Image image, String label) {
    return calls.unary(
        EigendexServiceGrpc.getVerifyMethod(),
        request.setGallery(name).setImage(image).setLabel(text(label, "label")).build(),
        reply -> reply);
  }

  public CompletableFuture<ProjectResponse> project(Image image) {
    return calls.unary(
        EigendexServiceGrpc.getProjectMethod(),
        ProjectRequest.newBuilder().setGallery(name).setImage(image).build(),
        reply -> reply);
  }

  public CompletableFuture<ProjectResponse> projectById(String id) {
    return calls.unary(
        EigendexServiceGrpc.getProjectMethod(),
        ProjectRequest.newBuilder().setGallery(name).setId(text(id, "id")).build(),
        reply -> reply);
  }

  public CompletableFuture<GetEigenimagesResponse> eigenimages(int count) {
    return calls.unary(
        EigendexServiceGrpc.getGetEigenimagesMethod(),
        GetEigenimagesRequest.newBuilder().setGallery(name).setCount(count).build(),
        reply -> reply);
  }

  public CompletableFuture<ReconstructResponse> reconstruct(Image image, List<Integer> components) {
    return calls.unary(
        EigendexServiceGrpc.getReconstructMethod(),
        ReconstructRequest.newBuilder()
            .setGallery(name)
            .setImage(image)
            .addAllComponents(components)
            .build(),
        reply -> reply);
  }

  public CompletableFuture<ReconstructResponse> reconstructById(
      String id, List<Integer> components) {
    return calls.unary(
        EigendexServiceGrpc.getReconstructMethod(),
        ReconstructRequest.newBuilder()
            .setGallery(name)
            .setId(text(id, "id"))
            .addAllComponents(components)
            .build(),
        reply -> reply);
  }

  public CompletableFuture<Entry> get(String id) {
    return calls.unary(
        EigendexServiceGrpc.getGetEntryMethod(),
        GetEntryRequest.newBuilder().setGallery(name).setId(text(id, "id")).build(),
        GetEntryResponse::getEntry);
  }

  public CompletableFuture<GetEntryResponse> getWithMaster(String id) {
    return calls.unary(
        EigendexServiceGrpc.getGetEntryMethod(),
        GetEntryRequest.newBuilder()
            .setGallery(name)
            .setId(text(id, "id"))
            .setWithMaster(true)
            .build(),
        reply -> reply);
  }

  public CompletableFuture<ListEntriesResponse> page(
      @Nullable String label, int size, String token) {
    var request =
        ListEntriesRequest.newBuilder()
            .setGallery(name)
            .setPageSize(size)
            .setPageToken(text(token, "token"));
    if (label != null) {
      request.setLabel(text(label, "label"));
    }
    return calls.unary(EigendexServiceGrpc.getListEntriesMethod(), request.build(), reply -> reply);
  }

  public CompletableFuture<List<String>> delete(Collection<String> ids) {
    return calls.unary(
        EigendexServiceGrpc.getDeleteEntriesMethod(),
        DeleteEntriesRequest.newBuilder().setGallery(name).addAllIds(Validation.ids(ids)).build(),
        DeleteEntriesResponse::getDeletedIdsList);
  }

  public CompletableFuture<Integer> deleteLabel(String label) {
    return calls.unary(
        EigendexServiceGrpc.getDeleteLabelMethod(),
        DeleteLabelRequest.newBuilder().setGallery(name).setLabel(text(label, "label")).build(),
        DeleteLabelResponse::getDeleted);
  }

  public CompletableFuture<Integer> relabel(String from, String to) {
    return calls.unary(
        EigendexServiceGrpc.getRelabelMethod(),
        RelabelRequest.newBuilder()
            .setGallery(name)
            .setOldLabel(text(from, "from"))
            .setNewLabel(text(to, "to"))
            .build(),
        RelabelResponse::getRelabelled);
  }

  public CompletableFuture<Entry> relabelEntry(String id, @Nullable String label) {
    var request = RelabelEntryRequest.newBuilder().setGallery(name).setId(text(id, "id"));
    if (label != null) {
      request.setLabel(text(label, "label"));
    }
    return calls.unary(
        EigendexServiceGrpc.getRelabelEntryMethod(),
        request.build(),
        RelabelEntryResponse::getEntry);
  }

  public CompletableFuture<RemoteOperation> reindex(Settings changes) {
    return calls.unary(
        EigendexServiceGrpc.getReindexMethod(),
        ReindexRequest.newBuilder().setGallery(name).setSettings(changes).build(),
        reply -> new RemoteOperation(calls, reply.getOperation()));
  }

  public CompletableFuture<RemoteOperation> learn() {
    return calls.unary(
        EigendexServiceGrpc.getLearnMethod(),
        LearnRequest.newBuilder().setGallery(name).build(),
        reply -> new RemoteOperation(calls, reply.getOperation()));
  }

  public CompletableFuture<RemoteOperation> purge() {
    return calls.unary(
        EigendexServiceGrpc.getPurgeMethod(),
        PurgeRequest.newBuilder().setGallery(name).build(),
        reply -> new RemoteOperation(calls, reply.getOperation()));
  }

  public CompletableFuture<CheckResponse> check() {
    return calls
        .withTimeout(Duration.ZERO)
        .unary(
            EigendexServiceGrpc.getCheckMethod(),
            CheckRequest.newBuilder().setGallery(name).build(),
            reply -> reply);
  }
}
