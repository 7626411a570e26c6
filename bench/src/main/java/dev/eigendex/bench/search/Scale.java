package dev.eigendex.bench.search;

import dev.eigendex.Pixels;
import dev.eigendex.bench.FashionMnist;
import dev.eigendex.bench.Folders;
import dev.eigendex.eigenspace.Projection;
import dev.eigendex.model.Example;
import dev.eigendex.model.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** The sizes of the Fashion-MNIST gallery. */
public enum Scale {
  SIXTY_THOUSAND("60k", 1),
  MILLION("1m", FashionMnist.VARIANTS);

  private final String label;
  private final int variants;

  Scale(String label, int variants) {
    this.label = label;
    this.variants = variants;
  }

  String label() {
    return label;
  }

  /**
   * Kept between runs, so that Lucene's graph of it stays good when learning changes a last bit.
   */
  Workload workload() throws IOException {
    Path points = Folders.cache("projections-" + label).resolve("points");
    Path queries = points.resolveSibling("queries");
    if (!Files.exists(points)) {
      Workload projected = project();
      Vectors.write(queries, projected.queries());
      Vectors.write(points, projected.points());
      return projected;
    }
    return new Workload(Vectors.read(points), Vectors.read(queries));
  }

  /** Learns the product's model of the gallery, and projects the gallery and the queries. */
  private Workload project() throws IOException {
    List<Pixels> images = FashionMnist.gallery();
    Random random = new Random(1);
    List<Example> sample =
        images.stream()
            .limit(Model.sampleSize(FashionMnist.SETTINGS))
            .map(image -> new Example(FashionMnist.variant(image, random.nextInt(variants)), null))
            .toList();
    Model model = Model.learn(FashionMnist.SETTINGS, sample, () -> {});
    float[][] points =
        IntStream.range(0, variants)
            .mapToObj(v -> images.stream().map(image -> FashionMnist.variant(image, v)).toList())
            .flatMap(varied -> model.project(varied).stream())
            .map(Projection::coordinates)
            .toArray(float[][]::new);
    float[][] queries =
        model.project(FashionMnist.queries()).stream()
            .map(Projection::coordinates)
            .toArray(float[][]::new);
    return new Workload(points, queries);
  }
}
