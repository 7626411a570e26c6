package dev.eigendex.model;

import static dev.eigendex.testing.Pictures.view;
import static org.assertj.core.api.Assertions.assertThat;

import dev.eigendex.Pixels;
import dev.eigendex.Settings;
import dev.eigendex.Verdict;
import dev.eigendex.eigenspace.Projection;
import dev.eigendex.eigenspace.Vectors;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ModelTest {
  private static final Settings SETTINGS = Settings.DEFAULTS.withFrame(32, 32);

  @Test
  @Tag("without-simd")
  void aPictureHasTheSameBitsAloneInABatchAndAfterSaving() throws IOException {
    Model model = Model.learn(SETTINGS, examples(3, 2), () -> {});
    ByteBuffersDataOutput bytes = new ByteBuffersDataOutput();
    model.write(bytes);
    Model saved = Model.read(SETTINGS, bytes.toDataInput());
    List<Pixels> pictures = IntStream.range(0, 31).mapToObj(i -> view(i, 9)).toList();

    List<Projection> batch = model.project(pictures);

    for (int i = 0; i < pictures.size(); i++) {
      assertThat(saved.project(pictures.get(i))).usingRecursiveComparison().isEqualTo(batch.get(i));
    }
  }

  /** Only some of this gallery is learned from, and that part has labels to spare. */
  @Test
  void theFalseAcceptRateHoldsInAGalleryLargerThanItsSample() {
    List<Example> gallery = examples(1500, 2);
    Model model = Model.learn(SETTINGS.withFalseAccept(0.05), gallery.subList(0, 1000), () -> {});
    List<Projection> entries = model.project(gallery.stream().map(Example::master).toList());

    assertThat(accepted(model, entries, 2000)).isLessThan(0.075);
    assertThat(accepted(model, entries, 1000)).isGreaterThan(0.9);
  }

  private static double accepted(Model model, List<Projection> entries, int firstSubject) {
    return IntStream.range(firstSubject, firstSubject + 300)
            .parallel()
            .mapToObj(subject -> view(subject, 7))
            .filter(
                picture -> {
                  Query query = model.query(picture);
                  double nearest =
                      entries.stream()
                          .mapToDouble(
                              entry ->
                                  Vectors.distance(
                                      entry.coordinates(), query.projection().coordinates()))
                          .min()
                          .orElseThrow();
                  return new Judge(model, entries.size(), false)
                          .judge(query, nearest, Optional::empty, model.settings().falseAccept())
                          .verdict()
                      == Verdict.MATCH;
                })
            .count()
        / 300.0;
  }

  private static List<Example> examples(int subjects, int views) {
    return IntStream.range(0, subjects * views)
        .mapToObj(i -> new Example(view(i / views, i % views), "s" + i / views))
        .toList();
  }
}
