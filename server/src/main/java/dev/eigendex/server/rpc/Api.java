package dev.eigendex.server.rpc;

import static dev.eigendex.server.access.Role.ADMIN;
import static dev.eigendex.server.access.Role.READ;
import static dev.eigendex.server.access.Role.WRITE;
import static dev.eigendex.server.rpc.Rpc.unary;
import static dev.eigendex.v1.EigendexServiceGrpc.getBackupMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getCancelOperationMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getCheckMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getCreateGalleryMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getDeleteEntriesMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getDeleteLabelMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getDropGalleryMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getEnrollMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getEnrollStreamMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getGetEigenimagesMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getGetEntryMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getGetGalleryMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getGetOperationMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getLearnMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getListEntriesMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getListGalleriesMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getProjectMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getPurgeMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getReconstructMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getReindexMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getRelabelEntryMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getRelabelMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getRestoreMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getSearchManyMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getSearchMethod;
import static dev.eigendex.v1.EigendexServiceGrpc.getVerifyMethod;
import static io.grpc.stub.ServerCalls.asyncBidiStreamingCall;
import static io.grpc.stub.ServerCalls.asyncClientStreamingCall;
import static io.grpc.stub.ServerCalls.asyncServerStreamingCall;
import static io.grpc.stub.ServerCalls.asyncUnaryCall;

import dev.eigendex.Galleries;
import dev.eigendex.Verdict;
import dev.eigendex.server.rpc.Rpc.Http;
import dev.eigendex.server.rpc.Rpc.Verb;
import dev.eigendex.v1.EigendexServiceGrpc;
import io.grpc.BindableService;
import io.grpc.ServerServiceDefinition;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/**
 * The service, as one table: each RPC's role, HTTP route, threads and handler. A server does not
 * start while the proto has an RPC with no row here. No handler blocks the transport's thread.
 */
public final class Api implements BindableService, AutoCloseable {
  private static final int CORES = Runtime.getRuntime().availableProcessors();
  private static final String GALLERIES = "/v1/galleries";
  private static final String G = GALLERIES + "/{gallery}";

  /** A full queue of slow work would otherwise outlast the deadlines of all who are in it. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

  private final Bulkhead lookups;
  private final Bulkhead searching;
  private final Bulkhead writes;
  private final Bulkhead maintenance;
  private final Galleries galleries;
  private final Operations operations;
  private final Set<EnrollStream> streams = ConcurrentHashMap.newKeySet();
  private final List<Rpc> rpcs;

  /** Serves galleries, telling {@code verdicts} of each verdict and the name of its gallery. */
  public Api(Galleries galleries, BiConsumer<String, Verdict> verdicts) {
    this(galleries, verdicts, LONGEST_WAIT);
  }

  /** Refuses a call that has waited {@code longestWait} for a thread. */
  public Api(Galleries galleries, BiConsumer<String, Verdict> verdicts, Duration longestWait) {
    // Searches may all be waiting for their gallery to learn, which must not hide its status.
    lookups = Bulkhead.perGallery("lookups", Math.max(4, CORES), 1024, longestWait);
    searching = Bulkhead.perGallery("searches", Math.max(8, 2 * CORES), 1024, longestWait);
    // Writers mostly wait for the disk, and those that wait together share a commit.
    writes = Bulkhead.perGallery("writes", Math.max(32, 2 * CORES), 1024, longestWait);
    maintenance = Bulkhead.shared("maintenance-calls", 4, 64, longestWait);
    this.galleries = galleries;
    operations = new Operations(galleries);
    rpcs = table(new SearchCalls(galleries, verdicts));
  }

  private List<Rpc> table(SearchCalls searches) {
    var whole = new GalleryCalls(galleries);
    var entries = new EntryCalls(galleries);
    var eigenspace = new EigenspaceCalls(galleries);
    return List.of(
        unary(getListGalleriesMethod(), READ, get(GALLERIES), lookups, whole::list),
        unary(getGetGalleryMethod(), READ, get(G), lookups, whole::get),
        unary(getGetEntryMethod(), READ, get(G + "/entry"), lookups, entries::get),
        unary(getListEntriesMethod(), READ, get(G + "/entries"), lookups, entries::list),
        unary(getSearchMethod(), READ, post(G + "/search"), searching, searches::search),
        unary(
            getSearchManyMethod(), READ, post(G + "/search-many"), searching, searches::searchMany),
        unary(getVerifyMethod(), READ, post(G + "/verify"), searching, searches::verify),
        unary(getProjectMethod(), READ, post(G + "/project"), searching, eigenspace::project),
        unary(
            getGetEigenimagesMethod(),
            READ,
            get(G + "/eigenimages"),
            searching,
            eigenspace::eigenimages),
        unary(
            getReconstructMethod(),
            READ,
            post(G + "/reconstruct"),
            searching,
            eigenspace::reconstruct),
        unary(getCreateGalleryMethod(), WRITE, post(GALLERIES), writes, whole::create),
        unary(
            getEnrollMethod(), WRITE, post(G + "/entries", "enrollment"), writes, entries::enroll),
        unary(getDeleteEntriesMethod(), WRITE, post(G + "/delete"), writes, entries::delete),
        unary(
            getDeleteLabelMethod(), WRITE, post(G + "/delete-label"), writes, entries::deleteLabel),
        unary(getRelabelMethod(), WRITE, post(G + "/relabel"), writes, entries::relabel),
        unary(
            getRelabelEntryMethod(),
            WRITE,
            post(G + "/relabel-entry"),
            writes,
            entries::relabelEntry),
        unary(getLearnMethod(), WRITE, action(G + "/learn"), writes, operations::learn),
        unary(getDropGalleryMethod(), ADMIN, delete(G), maintenance, whole::drop),
        unary(getReindexMethod(), ADMIN, post(G + "/reindex"), writes, operations::reindex),
        unary(getPurgeMethod(), ADMIN, action(G + "/purge"), writes, operations::purge),
        unary(
            getCancelOperationMethod(),
            ADMIN,
            action(G + "/operations/{id}/cancel"),
            writes,
            operations::cancel),
        unary(getCheckMethod(), ADMIN, action(G + "/check"), maintenance, whole::check),
        Rpc.of(
            getGetOperationMethod(),
            READ,
            get(G + "/operations/{id}"),
            asyncUnaryCall(
                (request, reply) -> new Call<>(reply).answerAfter(() -> operations.get(request)))),
        Rpc.of(
            getEnrollStreamMethod(),
            WRITE,
            null,
            asyncBidiStreamingCall(out -> EnrollStream.start(galleries, writes, streams, out))),
        Rpc.of(
            getBackupMethod(),
            ADMIN,
            null,
            asyncServerStreamingCall(
                (request, out) -> BackupStream.start(galleries, maintenance, request, out))),
        Rpc.of(
            getRestoreMethod(),
            ADMIN,
            null,
            asyncClientStreamingCall(out -> new RestoreStream(galleries, maintenance, out))));
  }

  public List<Rpc> rpcs() {
    return rpcs;
  }

  @Override
  public ServerServiceDefinition bindService() {
    var service = ServerServiceDefinition.builder(EigendexServiceGrpc.getServiceDescriptor());
    rpcs.forEach(rpc -> service.addMethod(rpc.method()));
    return service.build();
  }

  /** Ends the calls that have no end of their own: enrollment streams and long polls. */
  public void drain() {
    streams.forEach(stream -> stream.endInput(Errors.stopping()));
    operations.wakeWaiters();
  }

  /** Takes no more work, and closes the galleries. */
  @Override
  public void close() {
    List.of(lookups, searching, writes, maintenance).forEach(Bulkhead::close);
    galleries.close();
  }

  private static Http get(String path) {
    return new Http(Verb.GET, path, "");
  }

  private static Http delete(String path) {
    return new Http(Verb.DELETE, path, "");
  }

  private static Http post(String path) {
    return post(path, "*");
  }

  private static Http post(String path, String body) {
    return new Http(Verb.POST, path, body);
  }

  /** A POST with no body. */
  private static Http action(String path) {
    return post(path, "");
  }
}
