package dev.eigendex.bench.search;

import dev.eigendex.bench.PythonPeer;
import dev.eigendex.bench.Race;
import dev.eigendex.bench.Score;
import dev.eigendex.bench.Suite;
import dev.eigendex.index.Neighbour;
import dev.eigendex.index.VectorIndex;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;

/** A large batch, where a scan becomes a matrix product and FAISS is at its best. */
public final class BatchSuite implements Suite {
  @Override
  public String name() {
    return "batch-60k";
  }

  @Override
  public String description() {
    return "Exact top 10 for 10,000 queries on two threads, against FAISS IndexFlatL2";
  }

  @Override
  public Score run() throws IOException {
    Workload workload = Scale.SIXTY_THOUSAND.workload();
    VectorIndex<Integer> index = workload.index();
    Callable<List<List<Neighbour<Integer>>>> batch =
        () ->
            index.searchEach(
                List.of(workload.queries()), query -> index.search(query, Workload.NEAREST));
    try (ForkJoinPool pool = new ForkJoinPool(PythonPeer.THREADS);
        PythonPeer faiss =
            new PythonPeer(
                "faiss_flat.py",
                "faiss-cpu",
                PythonPeer.save(name(), "points", workload.points()),
                PythonPeer.save(name(), "queries", workload.queries()),
                workload.dimensions(),
                Workload.TOP,
                PythonPeer.THREADS)) {
      List<List<Neighbour<Integer>>> found = pool.submit(batch).join();
      Truth truth = new Truth(workload, new PlainScan(workload.points()));
      double recall = truth.recall(i -> Workload.rows(found.get(i)));
      Race race = new Race();
      var tree = race.add("Tree, the batch", 1, _ -> pool.submit(batch).join());
      var peer = race.add(faiss.name() + ", the batch", 1, _ -> faiss.turn());
      race.run(3);
      return new Score(peer.micros() / tree.micros(), recall);
    }
  }
}
