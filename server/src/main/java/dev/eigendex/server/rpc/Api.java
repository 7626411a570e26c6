package dev.eigendex.server.rpc;

import dev.eigendex.Galleries;
import dev.eigendex.Verdict;
import dev.eigendex.v1.BackupRequest;
import dev.eigendex.v1.BackupResponse;
import dev.eigendex.v1.CancelOperationRequest;
import dev.eigendex.v1.CancelOperationResponse;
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
import dev.eigendex.v1.EnrollStreamRequest;
import dev.eigendex.v1.EnrollStreamResponse;
import dev.eigendex.v1.GetEigenimagesRequest;
import dev.eigendex.v1.GetEigenimagesResponse;
import dev.eigendex.v1.GetEntryRequest;
import dev.eigendex.v1.GetEntryResponse;
import dev.eigendex.v1.GetGalleryRequest;
import dev.eigendex.v1.GetGalleryResponse;
import dev.eigendex.v1.GetOperationRequest;
import dev.eigendex.v1.GetOperationResponse;
import dev.eigendex.v1.LearnRequest;
import dev.eigendex.v1.LearnResponse;
import dev.eigendex.v1.ListEntriesRequest;
import dev.eigendex.v1.ListEntriesResponse;
import dev.eigendex.v1.ListGalleriesRequest;
import dev.eigendex.v1.ListGalleriesResponse;
import dev.eigendex.v1.ProjectRequest;
import dev.eigendex.v1.ProjectResponse;
import dev.eigendex.v1.PurgeRequest;
import dev.eigendex.v1.PurgeResponse;
import dev.eigendex.v1.ReconstructRequest;
import dev.eigendex.v1.ReconstructResponse;
import dev.eigendex.v1.ReindexRequest;
import dev.eigendex.v1.ReindexResponse;
import dev.eigendex.v1.RelabelEntryRequest;
import dev.eigendex.v1.RelabelEntryResponse;
import dev.eigendex.v1.RelabelRequest;
import dev.eigendex.v1.RelabelResponse;
import dev.eigendex.v1.RestoreRequest;
import dev.eigendex.v1.RestoreResponse;
import dev.eigendex.v1.SearchManyRequest;
import dev.eigendex.v1.SearchManyResponse;
import dev.eigendex.v1.SearchRequest;
import dev.eigendex.v1.SearchResponse;
import dev.eigendex.v1.VerifyRequest;
import dev.eigendex.v1.VerifyResponse;
import io.grpc.stub.StreamObserver;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/**
 * The service. Each method hands its work to a lane at once, and holds the transport for a {@link
 * Vigil} at most.
 */
public final class Api extends EigendexServiceGrpc.EigendexServiceImplBase
    implements AutoCloseable {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** A full queue of slow work would otherwise outlast the deadlines of all who are in it. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

  private final Lane lookups;
  private final Lane searching;
  private final Vigil vigil;
  private final Lane writes;
  private final Lane maintenance;
  private final Galleries galleries;
  private final GalleryCalls whole;
  private final EntryCalls entries;
  private final SearchCalls searches;
  private final EigenspaceCalls eigenspace;
  private final Operations operations;
  private final Set<EnrollStream> streams = ConcurrentHashMap.newKeySet();

  /** Serves galleries, telling {@code verdicts} of each verdict and the name of its gallery. */
  public Api(Galleries galleries, BiConsumer<String, Verdict> verdicts) {
    this(galleries, verdicts, LONGEST_WAIT);
  }

  /** Refuses a call that has waited {@code longestWait} for a thread. */
  public Api(Galleries galleries, BiConsumer<String, Verdict> verdicts, Duration longestWait) {
    // Searches may all be waiting for their gallery to learn, which must not hide its status.
    lookups = new Lane("lookups", Math.max(4, CORES), 1024, longestWait);
    searching = new Lane("searches", Math.max(8, 2 * CORES), 1024, longestWait);
    vigil = new Vigil(searching);
    // Writers mostly wait for the disk, and those that wait together share a commit.
    writes = new Lane("writes", Math.max(32, 2 * CORES), 1024, longestWait);
    maintenance = new Lane("maintenance-calls", 4, 64, longestWait);
    this.galleries = galleries;
    whole = new GalleryCalls(galleries);
    entries = new EntryCalls(galleries);
    searches = new SearchCalls(galleries, verdicts);
    eigenspace = new EigenspaceCalls(galleries);
    operations = new Operations(galleries);
  }

  @Override
  public void createGallery(
      CreateGalleryRequest request, StreamObserver<CreateGalleryResponse> reply) {
    new Call<>(reply).answerOn(writes, request.getGallery(), () -> whole.create(request));
  }

  @Override
  public void listGalleries(
      ListGalleriesRequest request, StreamObserver<ListGalleriesResponse> reply) {
    new Call<>(reply).answerOn(lookups, Lane.SHARED, () -> whole.list());
  }

  @Override
  public void getGallery(GetGalleryRequest request, StreamObserver<GetGalleryResponse> reply) {
    new Call<>(reply).answerOn(lookups, request.getGallery(), () -> whole.get(request));
  }

  @Override
  public void dropGallery(DropGalleryRequest request, StreamObserver<DropGalleryResponse> reply) {
    new Call<>(reply).answerOn(maintenance, Lane.SHARED, () -> whole.drop(request));
  }

  @Override
  public void check(CheckRequest request, StreamObserver<CheckResponse> reply) {
    new Call<>(reply).answerOn(maintenance, Lane.SHARED, () -> whole.check(request));
  }

  @Override
  public void enroll(EnrollRequest request, StreamObserver<EnrollResponse> reply) {
    new Call<>(reply).answerOn(writes, request.getGallery(), () -> entries.enroll(request));
  }

  @Override
  public void getEntry(GetEntryRequest request, StreamObserver<GetEntryResponse> reply) {
    new Call<>(reply).answerOn(lookups, request.getGallery(), () -> entries.get(request));
  }

  @Override
  public void listEntries(ListEntriesRequest request, StreamObserver<ListEntriesResponse> reply) {
    var call = new Call<>(reply);
    call.answerOn(lookups, request.getGallery(), () -> entries.list(request, call));
  }

  @Override
  public void deleteEntries(
      DeleteEntriesRequest request, StreamObserver<DeleteEntriesResponse> reply) {
    new Call<>(reply).answerOn(writes, request.getGallery(), () -> entries.delete(request));
  }

  @Override
  public void deleteLabel(DeleteLabelRequest request, StreamObserver<DeleteLabelResponse> reply) {
    new Call<>(reply).answerOn(writes, request.getGallery(), () -> entries.deleteLabel(request));
  }

  @Override
  public void relabel(RelabelRequest request, StreamObserver<RelabelResponse> reply) {
    new Call<>(reply).answerOn(writes, request.getGallery(), () -> entries.relabel(request));
  }

  @Override
  public void relabelEntry(
      RelabelEntryRequest request, StreamObserver<RelabelEntryResponse> reply) {
    new Call<>(reply).answerOn(writes, request.getGallery(), () -> entries.relabelEntry(request));
  }

  @Override
  public void search(SearchRequest request, StreamObserver<SearchResponse> reply) {
    var call = new Call<>(reply);
    call.answerUnder(vigil, searching, request.getGallery(), () -> searches.search(request, call));
  }

  @Override
  public void searchMany(SearchManyRequest request, StreamObserver<SearchManyResponse> reply) {
    var call = new Call<>(reply);
    call.answerOn(searching, request.getGallery(), () -> searches.searchMany(request, call));
  }

  @Override
  public void verify(VerifyRequest request, StreamObserver<VerifyResponse> reply) {
    new Call<>(reply)
        .answerUnder(vigil, searching, request.getGallery(), () -> searches.verify(request));
  }

  @Override
  public void project(ProjectRequest request, StreamObserver<ProjectResponse> reply) {
    new Call<>(reply).answerOn(searching, request.getGallery(), () -> eigenspace.project(request));
  }

  @Override
  public void getEigenimages(
      GetEigenimagesRequest request, StreamObserver<GetEigenimagesResponse> reply) {
    new Call<>(reply)
        .answerOn(searching, request.getGallery(), () -> eigenspace.eigenimages(request));
  }

  @Override
  public void reconstruct(ReconstructRequest request, StreamObserver<ReconstructResponse> reply) {
    new Call<>(reply)
        .answerOn(searching, request.getGallery(), () -> eigenspace.reconstruct(request));
  }

  @Override
  public void reindex(ReindexRequest request, StreamObserver<ReindexResponse> reply) {
    new Call<>(reply).answerOn(writes, request.getGallery(), () -> operations.reindex(request));
  }

  @Override
  public void learn(LearnRequest request, StreamObserver<LearnResponse> reply) {
    new Call<>(reply).answerOn(writes, request.getGallery(), () -> operations.learn(request));
  }

  @Override
  public void purge(PurgeRequest request, StreamObserver<PurgeResponse> reply) {
    new Call<>(reply).answerOn(writes, request.getGallery(), () -> operations.purge(request));
  }

  @Override
  public void cancelOperation(
      CancelOperationRequest request, StreamObserver<CancelOperationResponse> reply) {
    new Call<>(reply).answerOn(writes, request.getGallery(), () -> operations.cancel(request));
  }

  @Override
  public void getOperation(
      GetOperationRequest request, StreamObserver<GetOperationResponse> reply) {
    new Call<>(reply).answerAfter(() -> operations.get(request));
  }

  @Override
  public StreamObserver<EnrollStreamRequest> enrollStream(
      StreamObserver<EnrollStreamResponse> results) {
    return EnrollStream.start(galleries, writes, streams, results);
  }

  @Override
  public void backup(BackupRequest request, StreamObserver<BackupResponse> chunks) {
    BackupStream.start(galleries, maintenance, request, chunks);
  }

  @Override
  public StreamObserver<RestoreRequest> restore(StreamObserver<RestoreResponse> reply) {
    return new RestoreStream(galleries, maintenance, reply);
  }

  /** Brings the calls that could go on for ever to an orderly end. */
  public void drain() {
    streams.forEach(stream -> stream.endInput(Errors.stopping()));
    operations.wakeWaiters();
  }

  /** Takes no more work, and closes the galleries. */
  @Override
  public void close() {
    List.of(lookups, searching, writes, maintenance).forEach(Lane::close);
    galleries.close();
  }
}
