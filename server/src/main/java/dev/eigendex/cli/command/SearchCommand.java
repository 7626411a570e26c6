package dev.eigendex.cli.command;

import dev.eigendex.Limits;
import dev.eigendex.Search;
import dev.eigendex.cli.ClientCommand;
import dev.eigendex.cli.option.RateOption;
import dev.eigendex.cli.option.RegionOptions;
import dev.eigendex.cli.output.Progress;
import dev.eigendex.cli.source.SourceItem;
import dev.eigendex.cli.source.Sources;
import dev.eigendex.client.CallException;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.image.Masters;
import dev.eigendex.v1.By;
import dev.eigendex.v1.Image;
import dev.eigendex.v1.Index;
import dev.eigendex.v1.SearchOptions;
import dev.eigendex.v1.SearchOutcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "search",
    header = "Find the entries that look most like each picture.",
    description = {
      "Each picture gets a verdict: match, unknown (the gallery's kind of picture, but nobody in it), foreign (not its kind) or undecided (the gallery has no labels). CHANCE is the estimated chance that a stranger comes as near.",
      ""
    },
    footer = {
      "",
      "Examples:",
      "  eigendex search photo.jpg",
      "  eigendex search table.jpg --all",
      "  eigendex search probes/ --by label --top 3 --where site=north --json"
    })
public final class SearchCommand extends ClientCommand {
  private static final int DEFAULT_TOP = 5;
  private static final int BATCH_QUERIES = 512;
  private static final int BATCH_MATCHES = 20_000;
  private static final int BATCH_BYTES = 16 << 20;

  @Parameters(paramLabel = "SOURCE", arity = "0..*", description = Sources.HELP)
  private List<Path> sources = new ArrayList<>();

  @Option(
      names = "--id",
      paramLabel = "ID",
      order = 1,
      description = "Search with a stored entry. Repeatable.")
  private List<String> ids = new ArrayList<>();

  @Option(
      names = "--top",
      paramLabel = "N",
      order = 2,
      description = "How many to list. Default: 5, and in plain output none for a stranger.")
  private @Nullable Integer top;

  @Option(
      names = "--by",
      paramLabel = "image|label",
      order = 3,
      description = "List the nearest images (the default), or distinct labels.")
  private Search.By by = Search.By.IMAGE;

  @Option(
      names = "--where",
      paramLabel = "K=V",
      order = 4,
      description = "Only entries with this metadata. Repeatable.")
  private List<String> where = new ArrayList<>();

  @Option(
      names = "--within",
      paramLabel = "D",
      order = 5,
      description = "Only entries at most this far away.")
  private double within = Double.POSITIVE_INFINITY;

  @Option(
      names = "--recall",
      paramLabel = "R",
      order = 6,
      description = "Gain speed by finding only this share of the true nearest. Default: 1, exact.")
  private @Nullable Double recall;

  @Option(
      names = "--index",
      paramLabel = "tree|graph|scan",
      order = 7,
      description = "The route to take. Default: the fastest that gives the recall.")
  private Search.Index index = Search.Index.AUTO;

  @Option(
      names = "--all",
      order = 8,
      description =
          "Name every face or object in a picture, each with its box, not just the largest.")
  private boolean all;

  @Mixin private final RateOption falseAccept = new RateOption();
  @Mixin private final RegionOptions region = new RegionOptions();

  private final List<String> names = new ArrayList<>();
  private final List<Image> images = new ArrayList<>();
  private long batchBytes;
  private long answered;

  @Override
  protected void work() throws IOException {
    requireUsage(!sources.isEmpty() || !ids.isEmpty(), "give a SOURCE or an --id to search for");
    requireUsage(!all || ids.isEmpty(), "--all does not go with --id, which is one subject");
    requireUsage(!all || !region.hasEyes(), "--all does not go with --eyes, which mark one face");
    region.requireFit(sources);
    SearchOptions options = options();
    RemoteGallery gallery = gallery();
    if (!ids.isEmpty()) {
      show(ids, gallery.searchManyById(ids, options));
    }
    // A batch must stay within the limits even if every picture is crowded.
    int subjects = all ? Masters.MOST_SUBJECTS : 1;
    int batch =
        Math.clamp(
            BATCH_MATCHES / subjects / options.getTop(),
            1,
            Math.min(BATCH_QUERIES, Limits.BATCH / subjects));
    try (Progress bar = output().progress()) {
      for (SourceItem found : Sources.read(sources, globals().data())) {
        SourceItem.Failed failure = add(found);
        if (failure != null || images.size() >= batch || batchBytes >= BATCH_BYTES) {
          send(gallery, options); // Before a failure too, so that lines stay in order.
          bar.show("searching", answered, () -> Sources.count(sources, globals().data()));
        }
        if (failure != null) {
          show(failure);
        }
      }
      send(gallery, options);
    }
    if (answered == 0) {
      fail("found no pictures");
    }
  }

  /** The library's own type checks the values, before any server is started. */
  private SearchOptions options() {
    Search search =
        new Search(
            Objects.requireNonNullElse(top, DEFAULT_TOP),
            by,
            filters(),
            within,
            Objects.requireNonNullElse(recall, 1.0),
            index,
            falseAccept.given(),
            all);
    SearchOptions.Builder options =
        SearchOptions.newBuilder()
            .setTop(search.top())
            .setBy(By.valueOf("BY_" + by.name()))
            .putAllWhere(search.where())
            .setWithin(within)
            .setIndex(Index.valueOf("INDEX_" + index.name()))
            .setAll(all);
    if (search.falseAccept() != null) {
      options.setFalseAccept(search.falseAccept());
    }
    return (recall == null ? options : options.setRecall(recall)).build();
  }

  private Map<String, String> filters() {
    Map<String, String> filters = new HashMap<>();
    for (String pair : where) {
      int split = pair.indexOf('=');
      requireUsage(split > 0, "--where must be KEY=VALUE, but is " + pair);
      String key = pair.substring(0, split);
      requireUsage(
          filters.put(key, pair.substring(split + 1)) == null, "--where names " + key + " twice");
    }
    return filters;
  }

  /** Adds a picture to the batch, or returns why not. */
  private SourceItem.@Nullable Failed add(SourceItem found) {
    if (found instanceof SourceItem.Picture picture) {
      try {
        images.add(region.read(picture.file()));
      } catch (CallException e) {
        return new SourceItem.Failed(picture.file().toString(), String.valueOf(e.getMessage()));
      }
      names.add(picture.file().toString());
      batchBytes += images.getLast().getSerializedSize();
    }
    return found instanceof SourceItem.Failed failure ? failure : null;
  }

  private void send(RemoteGallery gallery, SearchOptions options) {
    if (!images.isEmpty()) {
      show(names, gallery.searchMany(images, options));
    }
    names.clear();
    images.clear();
    batchBytes = 0;
  }

  private void show(List<String> queries, List<SearchOutcome> outcomes) {
    for (int i = 0; i < queries.size(); i++) {
      SearchOutcome outcome = outcomes.get(i);
      if (outcome.hasFailure()) {
        show(new SourceItem.Failed(queries.get(i), outcome.getFailure().getMessage()));
        continue;
      }
      answered++;
      Answer answer = Answer.of(queries.get(i), outcome.getResult(), all);
      if (globals().json()) {
        output().json(answer);
      } else {
        answer.print(output(), top != null);
      }
    }
  }

  private void show(SourceItem.Failed failure) {
    record Unanswered(String query, String error) {}
    answered++;
    fail(failure.toString());
    if (globals().json()) {
      output().json(new Unanswered(failure.path(), failure.reason()));
    }
  }
}
