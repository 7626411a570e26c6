package dev.eigendex.bench.wide;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.collect.Lists;
import com.google.protobuf.Empty;
import com.google.protobuf.MessageOrBuilder;
import dev.eigendex.Enrollment;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Image;
import dev.eigendex.Limits;
import dev.eigendex.Outcome;
import dev.eigendex.Pixels;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.Search;
import dev.eigendex.Settings;
import dev.eigendex.bench.Folders;
import dev.eigendex.bench.wide.Row.Call;
import dev.eigendex.bench.wide.Row.Floor;
import dev.eigendex.client.Images;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.eval.Evaluation;
import dev.eigendex.eval.Sample;
import dev.eigendex.eval.Split;
import dev.eigendex.eval.Watcher;
import dev.eigendex.image.Png;
import dev.eigendex.server.rpc.Replies;
import dev.eigendex.v1.By;
import dev.eigendex.v1.DeleteEntriesRequest;
import dev.eigendex.v1.RelabelRequest;
import dev.eigendex.v1.SearchManyRequest;
import dev.eigendex.v1.SearchOptions;
import dev.eigendex.v1.SearchRequest;
import dev.eigendex.v1.VerifyRequest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.apache.lucene.util.IOUtils;

/** The features whose cost may depend on the size of a gallery, which has the default settings. */
final class GalleryRows {
  private static final int QUERIES = 100;
  private static final int MOST_EVALUATED = 1000;

  private final Site site;
  private final Scenes scenes;
  private final int size;
  private final String name;
  private final Gallery local;
  private final RemoteGallery remote;
  private final List<Image.Encoded> queries;
  private final Path backup;
  private final Floor decode;
  private final Floor fsync;
  private final Floor copy;
  private int commandRelabels;

  GalleryRows(Site site, Scenes scenes, int size) throws IOException {
    this.site = site;
    this.scenes = scenes;
    this.size = size;
    name = "scenes-" + size;
    site.adopt(cached(), name);
    local = site.galleries.get(name);
    remote = site.client.gallery(name);

    queries = IntStream.range(0, QUERIES).mapToObj(i -> scenes.unseen(i % labels())).toList();
    Files.createDirectories(site.folder.resolve("queries"));
    for (int i = 0; i < QUERIES; i++) {
      Files.write(site.folder.resolve("queries", i + ".png"), queries.get(i).bytes());
    }
    backup = site.folder.resolve(name + ".backup");
    remote.backup(backup);

    Path spare = site.folder.resolve("spare");
    decode = new Floor("decode", n -> ImageIO.read(new ByteArrayInputStream(query(n).bytes())));
    fsync = new Floor("fsync", n -> Files.write(spare, query(n).bytes(), CREATE, WRITE, SYNC));
    copy =
        new Floor("copy", _ -> IOUtils.fsync(Files.copy(backup, spare, REPLACE_EXISTING), false));
  }

  /** Returns a data directory that holds the gallery, learned by the present code. */
  private Path cached() throws IOException {
    Path data = Folders.cache("wide").resolve("data");
    try (Galleries kept = Galleries.open(data, RelearnPolicy.MANUAL)) {
      Gallery gallery =
          kept.names().contains(name) ? kept.get(name) : kept.create(name, Settings.DEFAULTS);
      if (gallery.status().images() < size) {
        Lists.partition(entries(size), Limits.BATCH)
            .forEach(batch -> gallery.enroll(batch).forEach(Outcome::get));
      }
      var _ = gallery.learn().await();
    }
    return data;
  }

  /** In this order, no row leaves the gallery changed for one that searches it. */
  List<Row> rows() throws IOException {
    return Stream.of(searches(), reads(), upkeep(), writes(), relearns())
        .flatMap(List::stream)
        .toList();
  }

  private List<Row> searches() {
    Search five = Search.top(5);
    double radius = local.search(query(0), 10).matches().getLast().distance();
    List<String> files = IntStream.range(0, QUERIES).mapToObj(GalleryRows::file).toList();
    var wired = Lists.transform(queries, query -> Images.of(query.bytes()));
    return List.of(
        search("Search", five, options(), Map.of(), ""),
        search(
            "Search by label",
            five.byLabel(),
            options().setBy(By.BY_LABEL),
            Map.of("by", "label"),
            "--by label"),
        search(
            "Search, filter passing 1%",
            five.where("shelf", "7"),
            options().putWhere("shelf", "7"),
            Map.of("where", Map.of("shelf", "7")),
            "--where shelf=7"),
        search(
            "Search within a radius",
            Search.top(1000).within(radius),
            options().setTop(1000).setWithin(radius),
            Map.of("top", 1000, "within", radius),
            "--top 1000 --within " + radius),
        search(
            "Search at recall 0.95",
            five.recall(0.95),
            options().setRecall(0.95),
            Map.of("recall", 0.95),
            "--recall 0.95"),
        new Row("Search, 100 at once", new Floor("decode", _ -> repeat(decode.call(), QUERIES)))
            .library(_ -> local.search(List.<Image>copyOf(queries), five).forEach(Outcome::get))
            .grpc(_ -> remote.searchMany(wired, options().build()))
            .json(_ -> post("search-many", SearchManyRequest.newBuilder().addAllImages(wired)))
            .sdks(site, _ -> call("search_many", Map.of("top", 5), files))
            .command(_ -> command("search queries")),
        new Row("Verify", decode)
            .library(n -> local.verify(query(n), Scenes.label(0)))
            .grpc(n -> remote.verify(wire(n), Scenes.label(0)))
            .json(
                n ->
                    post(
                        "verify",
                        VerifyRequest.newBuilder().setImage(wire(n)).setLabel(Scenes.label(0))))
            .sdks(site, n -> call("verify", Map.of(), file(n), Scenes.label(0)))
            .command(_ -> command("verify queries/0.png --label " + Scenes.label(0))));
  }

  private Row search(
      String title,
      Search search,
      SearchOptions.Builder options,
      Map<String, ?> keywords,
      String flags) {
    Map<String, Object> withTop = new HashMap<>(keywords);
    withTop.putIfAbsent("top", 5);
    return new Row(title, decode)
        .library(n -> local.search(query(n), search))
        .grpc(n -> remote.search(wire(n), options.build()))
        .json(n -> post("search", SearchRequest.newBuilder().setImage(wire(n)).setOptions(options)))
        .sdks(site, n -> call("search", withTop, file(n)))
        .command(_ -> command("search queries/0.png " + flags));
  }

  private List<Row> reads() throws IOException {
    String label = Scenes.label(1);
    List<Enrollment> evaluated = entries(Math.min(size, MOST_EVALUATED));
    for (Enrollment entry : evaluated) {
      Path folder = Files.createDirectories(site.folder.resolve(name, entry.label()));
      Files.write(folder.resolve(entry.id() + ".png"), Png.encode((Pixels) entry.image()));
    }
    List<Sample> samples = Lists.transform(evaluated, entry -> Sample.of(entry, Settings.DEFAULTS));
    return List.of(
        new Row("List a label", new Floor("none", _ -> {}))
            .library(_ -> local.list(label, null, 100))
            .grpc(_ -> remote.page(label, 100, ""))
            .json(_ -> site.get("/v1/galleries/" + name + "/entries?label=" + label))
            .sdks(site, _ -> call("page", Map.of("label", label)))
            .command(_ -> command("list --label " + label)),
        new Row(
                String.format(Locale.ROOT, "Evaluate %,d pictures", evaluated.size()),
                new Floor("decode", _ -> repeat(decode.call(), evaluated.size())))
            .library(
                _ ->
                    Evaluation.of(
                        Split.atRandom(samples, null, Split.USUAL_STRANGERS, 1),
                        Settings.DEFAULTS,
                        Watcher.NONE))
            .command(_ -> site.command("evaluate " + name)));
  }

  private List<Row> upkeep() {
    String restored = name + "-restored";
    Path saved = site.folder.resolve("saved");
    return List.of(
        new Row("Back up", copy)
            .library(
                _ -> {
                  try (var out = Files.newOutputStream(saved)) {
                    local.backup(out);
                  }
                  IOUtils.fsync(saved, false);
                })
            .grpc(_ -> remote.backup(saved))
            .sdks(site, _ -> call("backup", Map.of(), "saved"))
            .command(_ -> command("backup saved")),
        new Row("Restore and learn", copy)
            .library(
                _ -> {
                  try (var in = Files.newInputStream(backup)) {
                    site.galleries.restore(restored, in, true);
                  }
                })
            .grpc(_ -> site.client.gallery(restored).restore(backup, true))
            .sdks(
                site,
                _ ->
                    new Sdk.Call(
                        restored, "restore", List.of(name + ".backup"), Map.of("replace", true)))
            .command(n -> site.command("restore " + name + ".backup --gallery " + restored + n)),
        new Row("Check", copy)
            .library(_ -> local.check())
            .grpc(_ -> remote.check())
            .json(_ -> post("check", Empty.getDefaultInstance()))
            .sdks(site, _ -> call("check", Map.of()))
            .command(_ -> command("check")));
  }

  private List<Row> writes() {
    return List.of(
        new Row("Enroll one", fsync)
            .sparingly()
            .library(n -> local.enroll(Enrollment.of("new", query(n)).withId("new-" + n)))
            .grpc(n -> remote.enroll(newcomer(n)))
            .json(n -> post("entries", newcomer(n)))
            .sdks(site, n -> call("enroll", Map.of("label", "new", "id", "new-" + n), file(n)))
            .command(n -> command("enroll " + file(n) + " --label new")),
        new Row("Relabel 20", fsync)
            .sparingly()
            .library(_ -> local.relabel(alias(), nextAlias()))
            .grpc(_ -> remote.relabel(alias(), nextAlias()))
            .json(
                _ ->
                    post(
                        "relabel",
                        RelabelRequest.newBuilder().setOldLabel(alias()).setNewLabel(nextAlias())))
            .sdks(site, _ -> call("relabel", Map.of(), alias(), nextAlias()))
            .command(n -> command("relabel " + Scenes.label(commandRelabels++) + " other" + n)),
        new Row("Delete one", fsync)
            .sparingly()
            .library(n -> local.delete(List.of("" + n)))
            .grpc(n -> remote.delete(List.of("" + n)))
            .json(n -> post("delete", DeleteEntriesRequest.newBuilder().addIds("" + n)))
            .sdks(site, n -> call("delete", Map.of(), "" + n))
            .command(n -> command("delete " + "" + n)));
  }

  private List<Row> relearns() {
    List<Row> rows = new ArrayList<>();
    rows.add(
        relearn("Re-learn", Settings.DEFAULTS)
            .grpc(_ -> remote.reindex(Replies.settings(Settings.DEFAULTS)).await())
            .command(_ -> command("reindex")));
    for (var features :
        List.of(Settings.Features.PIXELS, Settings.Features.SHAPE, Settings.Features.LIGHTING)) {
      String title = "Re-learn, " + features.name().toLowerCase(Locale.ROOT);
      rows.add(relearn(title, Settings.DEFAULTS.withFeatures(features)));
    }
    rows.add(relearn("Re-learn, VKLT", Settings.DEFAULTS.withMethod(Settings.Method.VKLT)));
    return rows;
  }

  private Row relearn(String title, Settings settings) {
    return new Row(title, copy).library(_ -> local.reindex(settings).await());
  }

  private List<Enrollment> entries(int count) {
    return IntStream.range(0, count).parallel().mapToObj(scenes::entry).toList();
  }

  private int labels() {
    return size / Scenes.VIEWS;
  }

  /** The label that entry 0 has by now. */
  private String alias() {
    return String.valueOf(local.get("0").orElseThrow().label());
  }

  private String nextAlias() {
    return alias() + "'";
  }

  private static String file(int n) {
    return "queries/" + n % QUERIES + ".png";
  }

  private Sdk.Call call(String method, Map<String, ?> options, Object... arguments) {
    return new Sdk.Call(name, method, List.of(arguments), options);
  }

  private Image.Encoded query(int n) {
    return queries.get(n % QUERIES);
  }

  private dev.eigendex.v1.Image wire(int n) {
    return Images.of(query(n).bytes());
  }

  private dev.eigendex.v1.Enrollment newcomer(int n) {
    var enrollment = dev.eigendex.v1.Enrollment.newBuilder();
    return enrollment.setImage(wire(n)).setLabel("new").setId("new-" + n).build();
  }

  private static SearchOptions.Builder options() {
    return SearchOptions.newBuilder().setTop(5);
  }

  private static void repeat(Call call, int times) throws Exception {
    for (int n = 0; n < times; n++) {
      call.run(n);
    }
  }

  private void post(String route, MessageOrBuilder body) throws IOException {
    site.post("/v1/galleries/" + name + "/" + route, body);
  }

  private void command(String arguments) throws IOException, InterruptedException {
    site.command(arguments.strip() + " --gallery " + name);
  }
}
