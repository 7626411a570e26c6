package dev.eigendex.bench.wide;

import dev.eigendex.bench.Score;
import dev.eigendex.bench.Suite;
import dev.eigendex.bench.wide.Row.Way;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthGrpc;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.text.NumberFormat;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;

/** Prints a table of what each feature costs by each way in, as Markdown. */
public final class WideSuite implements Suite {
  private static final List<Integer> SIZES = List.of(200, 20_000);
  private static final int WARM_UP_CALLS = 2500;

  /**
   * The variables WIDE_TABLES and WIDE_ROWS choose some of the suite, by patterns of its titles.
   */
  private static final Predicate<String> TABLES = chosenBy("WIDE_TABLES");

  private static final Predicate<String> ROWS = chosenBy("WIDE_ROWS");

  private final DoubleSummaryStatistics logRatios = new DoubleSummaryStatistics();
  private Map<Way, Double> empty = Map.of();

  @Override
  public String name() {
    return "wide";
  }

  @Override
  public String description() {
    return "Every feature by the library, the SDKs, JSON and the command, against its floor";
  }

  @Override
  public Score run() throws Exception {
    ImageIO.setUseCache(false); // Or the floor would include a temporary file.
    try (Site site = new Site()) {
      site.command("--version"); // The launcher may have to build first.
      var health = HealthGrpc.newBlockingStub(site.client.channel());
      Row.Floor none = new Row.Floor("none", _ -> {});
      Row nothing =
          new Row("An empty call; a bare JVM", none)
              .grpc(_ -> health.check(HealthCheckRequest.getDefaultInstance()))
              .json(_ -> site.get("/healthz"))
              .sdks(site, _ -> new Sdk.Call("", "galleries", List.of(), Map.of()))
              .command(
                  _ -> site.run(Path.of(System.getProperty("java.home"), "bin/java"), "-version"));
      PictureRows pictures = new PictureRows(site);
      // The transports have far more code to compile than a row's own turns allow for.
      Row lightest = pictures.lightest();
      lightest.warmUp(WARM_UP_CALLS);
      pictures.bulkiest().warmUp(WARM_UP_CALLS / 50);
      nothing.warmUp(WARM_UP_CALLS);
      empty = nothing.time();
      printHeader("The ways in");
      print(nothing, empty);
      Row help = new Row("Start-up, to print help", none).command(_ -> site.command("list --help"));
      time(List.of(help, lightest, pictures.bulk()));

      table("Searching with", pictures::rows);
      Scenes scenes = new Scenes();
      for (int size : SIZES) {
        table(
            String.format(Locale.ROOT, "%,d images", size),
            () -> new GalleryRows(site, scenes, size).rows());
      }
    }
    return new Score(
        Math.exp(logRatios.getAverage()), null, "of the floors' speed, as a geometric mean");
  }

  private static Predicate<String> chosenBy(String variable) {
    return Pattern.compile(System.getenv().getOrDefault(variable, "")).asPredicate();
  }

  private void table(String title, Callable<List<Row>> rows) throws Exception {
    if (TABLES.test(title)) {
      printHeader(title);
      time(rows.call());
    }
  }

  private void time(List<Row> rows) throws Exception {
    for (Row row : rows.stream().filter(row -> ROWS.test(row.name)).toList()) {
      Map<Way, Double> times = row.time();
      print(row, times);
      double floor = times.getOrDefault(Way.FLOOR, 0.0);
      times.forEach(
          (way, millis) -> {
            if (way != Way.FLOOR) {
              logRatios.accept(Math.log((floor + empty.getOrDefault(way, 0.0)) / millis));
            }
          });
    }
  }

  private static void printHeader(String title) {
    System.out.printf(
        "%n| %-27s | Floor (ms) | Library | Java SDK | JSON | Python | Node | Command |%n", title);
    System.out.println("|---|--:|--:|--:|--:|--:|--:|--:|");
  }

  private static void print(Row row, Map<Way, Double> times) {
    System.out.printf("| %-27s |", row.name);
    for (Way way : Way.values()) {
      Double millis = times.get(way);
      String cell = millis == null ? "" : twoDigits(millis);
      if (way == Way.FLOOR) {
        System.out.printf(" %13s |", row.floor.equals("none") ? "" : row.floor + " " + cell);
      } else {
        System.out.printf(" %6s |", cell);
      }
    }
    System.out.println();
  }

  private static String twoDigits(double value) {
    return NumberFormat.getInstance(Locale.ROOT)
        .format(BigDecimal.valueOf(value).round(new MathContext(2)));
  }
}
