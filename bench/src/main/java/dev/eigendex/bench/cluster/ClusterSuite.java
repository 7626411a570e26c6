package dev.eigendex.bench.cluster;

import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Match;
import dev.eigendex.Pixels;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.Search;
import dev.eigendex.bench.FashionMnist;
import dev.eigendex.bench.Folders;
import dev.eigendex.bench.Missing;
import dev.eigendex.bench.Score;
import dev.eigendex.bench.Suite;
import dev.eigendex.bench.server.Scratch;
import dev.eigendex.opensearch.Cluster;
import dev.eigendex.opensearch.rest.Endpoint;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The same calls of the library on each store, with one OpenSearch node on this machine. */
public final class ClusterSuite implements Suite {
  private static final int QUERIES = 500;

  /** Enough for the JVMs to compile, and for a search at a recall to prove its route. */
  private static final int WARM_UP = 600;

  private static final Search EXACT = Search.top(10);
  private static final Search AT_RECALL = EXACT.recall(0.95);

  private record Run(double[] millis, List<List<Match>> answers) {
    double quantile(double share) {
      return Arrays.stream(millis).sorted().toArray()[(int) (share * millis.length)];
    }

    double recall(Run exact) {
      return IntStream.range(0, answers.size())
              .mapToLong(
                  i -> answers.get(i).stream().filter(exact.answers.get(i)::contains).count())
              .sum()
          / ((double) answers.size() * EXACT.top());
    }
  }

  @Override
  public String name() {
    return "cluster-60k";
  }

  @Override
  public String description() {
    return "Ingest, latency and recall on OpenSearch, against the embedded store";
  }

  @Override
  public Score run() throws IOException {
    List<Pixels> images = FashionMnist.gallery();
    List<Pixels> queries = FashionMnist.queries();
    Run embedded;
    try (Scratch scratch = Scratch.empty();
        Galleries galleries = Galleries.open(scratch.data(), RelearnPolicy.MANUAL)) {
      embedded = measure("Embedded", galleries, images, queries);
    }
    ProcessBuilder script =
        new ProcessBuilder(Folders.launcher().resolveSibling("scripts/opensearch").toString());
    script.environment().put("OPENSEARCH_JAVA_OPTS", "-Xms2g -Xmx2g");
    Process node = script.redirectError(ProcessBuilder.Redirect.INHERIT).start();
    try (Galleries galleries = cluster(node).open(RelearnPolicy.MANUAL)) {
      Run cluster = measure("OpenSearch", galleries, images, queries);
      return new Score(embedded.quantile(0.5) / cluster.quantile(0.5), cluster.recall(embedded));
    } finally {
      node.getOutputStream().close();
      var _ = node.onExit().join();
    }
  }

  private static Cluster cluster(Process node) throws IOException {
    String line = node.inputReader().readLine();
    if (line == null) {
      throw new Missing("OpenSearch did not start. scripts/opensearch needs Maven and curl.");
    }
    List<URI> url = Endpoint.parse(line.substring(0, line.indexOf(' ')));
    return new Cluster(new Endpoint(url, null, null), "bench", 1, 0);
  }

  /** Returns the run of exact searches. */
  private static Run measure(
      String store, Galleries galleries, List<Pixels> images, List<Pixels> queries) {
    System.out.println(store);
    Gallery gallery = galleries.create(Scratch.GALLERY, FashionMnist.SETTINGS);
    long start = System.nanoTime();
    Scratch.enroll(gallery, images);
    long enrolled = System.nanoTime();
    var _ = gallery.learn().await();
    System.out.printf(
        Locale.ROOT,
        "  enroll %.1f s, learn and project %.1f s, %d components%n",
        (enrolled - start) / 1e9,
        (System.nanoTime() - enrolled) / 1e9,
        gallery.status().components());

    Run exact = search(gallery, queries, EXACT);
    print("exact", exact, "");
    Run hasty = search(gallery, queries, AT_RECALL);
    print("recall 0.95", hasty, String.format(Locale.ROOT, ", recall %.3f", hasty.recall(exact)));
    Run writes =
        time(
            queries.subList(0, QUERIES / 2),
            image -> {
              var _ = gallery.enroll(null, image);
              return List.of();
            });
    print("one enroll", writes, "");
    return exact;
  }

  private static Run search(Gallery gallery, List<Pixels> queries, Search search) {
    Function<Pixels, List<Match>> call = query -> gallery.search(query, search).matches();
    var _ = time(queries.subList(QUERIES, QUERIES + WARM_UP), call);
    return time(queries.subList(0, QUERIES), call);
  }

  private static Run time(List<Pixels> images, Function<Pixels, List<Match>> call) {
    Run run = new Run(new double[images.size()], new ArrayList<>());
    for (int i = 0; i < images.size(); i++) {
      long start = System.nanoTime();
      run.answers.add(call.apply(images.get(i)));
      run.millis[i] = (System.nanoTime() - start) / 1e6;
    }
    return run;
  }

  private static void print(String what, Run run, String more) {
    System.out.printf(
        Locale.ROOT,
        "  %s: median %.2f ms, p99 %.2f ms%s%n",
        what,
        run.quantile(0.5),
        run.quantile(0.99),
        more);
  }
}
