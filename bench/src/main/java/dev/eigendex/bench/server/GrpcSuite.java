package dev.eigendex.bench.server;

import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Pixels;
import dev.eigendex.Search;
import dev.eigendex.bench.FashionMnist;
import dev.eigendex.bench.Race;
import dev.eigendex.bench.Score;
import dev.eigendex.bench.Suite;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Images;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.server.EigendexServer;
import dev.eigendex.server.ServerOptions;
import dev.eigendex.v1.Match;
import dev.eigendex.v1.SearchResult;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthGrpc;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

/** What the network path adds to a search, measured in empty calls on the same connection. */
public final class GrpcSuite implements Suite {
  private static final int TOP = 10;
  private static final int CALLS_PER_TURN = 500;
  private static final int WARM_UP_CALLS = 20_000;

  @Override
  public String name() {
    return "grpc-60k";
  }

  @Override
  public String description() {
    return "A search through the SDK, against the library's time plus 1.5 empty calls";
  }

  @Override
  public Score run() throws IOException {
    List<Pixels> queries = FashionMnist.queries();
    try (Scratch scratch = Scratch.withGallery(FashionMnist.gallery());
        Galleries galleries = Galleries.open(scratch.data());
        var server = EigendexServer.start(galleries, ServerOptions.loopback(0));
        var client = EigendexClient.connect(server.address())) {
      Gallery local = galleries.get(Scratch.GALLERY);
      RemoteGallery remote = client.gallery(Scratch.GALLERY);
      var health = HealthGrpc.newBlockingStub(client.channel());
      IntFunction<Pixels> query = i -> queries.get(i % queries.size());
      IntFunction<SearchResult> overGrpc =
          i -> {
            Pixels raw = query.apply(i);
            return remote.search(Images.pixels(raw.width(), raw.height(), 1, raw.samples()), TOP);
          };
      IntFunction<Object> emptyCall = _ -> health.check(HealthCheckRequest.getDefaultInstance());

      // The transport has far more code to compile than a race's own warm-up allows for.
      for (int i = 0; i < WARM_UP_CALLS; i++) {
        var _ = emptyCall.apply(i);
        var _ = overGrpc.apply(i);
      }
      Race race = new Race();
      var library =
          race.add("Search in the library", CALLS_PER_TURN, i -> local.search(query.apply(i), TOP));
      var empty = race.add("Empty call (a health check)", CALLS_PER_TURN, emptyCall);
      var grpc = race.add("Search over gRPC", CALLS_PER_TURN, overGrpc::apply);
      race.run(15);
      System.out.printf(
          Locale.ROOT,
          "gRPC adds %.2f empty calls%n",
          (grpc.micros() - library.micros()) / empty.micros());

      Search scan = Search.top(TOP).using(Search.Index.SCAN);
      long found = 0;
      int checked = 200;
      for (int i = 0; i < checked; i++) {
        List<String> truth =
            local.search(query.apply(i), scan).matches().stream().map(match -> match.id()).toList();
        found +=
            overGrpc.apply(i).getMatchesList().stream()
                .map(Match::getId)
                .filter(truth::contains)
                .count();
      }
      return new Score(
          (library.micros() + 1.5 * empty.micros()) / grpc.micros(),
          (double) found / (checked * TOP));
    }
  }
}
