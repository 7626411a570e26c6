package dev.eigendex.cli.source;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Points out folders whose sub-folders would give labels that nobody meant. */
public final class FolderLayout {
  private static final Pattern SPLIT =
      Pattern.compile(
          "(?i)(.*[-_ ])?(train(ing)?|val(id(ation)?)?|test(ing)?|dev|eval|gallery|probes?|query)"
              + "[-_ ]?(set|data|images|\\d*)");

  /** Up to two folders that hold a label's pictures, which is all that is asked of them. */
  private final Map<String, List<Path>> holders = new LinkedHashMap<>();

  private final Path root;
  private boolean unlabelled;

  private FolderLayout(Path root, Path dataDirectory) {
    this.root = root;
    FolderWalk walk = new FolderWalk(root, dataDirectory);
    while (walk.hasNext()) {
      if (walk.next() instanceof SourceItem.Picture picture) {
        String label = picture.label();
        unlabelled |= label == null;
        if (label != null && hasSeenEnough(label, picture.file().resolveSibling(""))) {
          walk.leaveLabel(label);
        }
      }
    }
  }

  /** Returns a line for each surprise. It reads names, and few of them in a usual layout. */
  public static List<String> warnings(List<Path> sources, Path dataDirectory) {
    List<FolderLayout> layouts =
        sources.stream()
            .filter(Files::isDirectory)
            .map(folder -> new FolderLayout(folder, dataDirectory))
            .toList();
    List<String> warnings = new ArrayList<>();
    for (FolderLayout layout : layouts) {
      String warning = layout.wrongLabels();
      if (warning != null) {
        warnings.add(warning);
      }
    }
    List<FolderLayout> flat =
        layouts.stream().filter(layout -> layout.unlabelled && layout.holders.isEmpty()).toList();
    if (!flat.isEmpty()) {
      warnings.add(
          "%s%s: no picture is in a sub-folder, so none gets a label. Give the folder that has a sub-folder for each label."
              .formatted(
                  flat.getFirst().root,
                  flat.size() > 1 ? " and " + (flat.size() - 1) + " more" : ""));
    }
    return warnings;
  }

  private boolean hasSeenEnough(String label, Path folder) {
    List<Path> folders = holders.computeIfAbsent(label, _ -> new ArrayList<>());
    if (!folders.contains(folder)) {
      folders.add(folder);
    }
    return !SPLIT.matcher(label).matches() || folders.size() > 1;
  }

  private @Nullable String wrongLabels() {
    List<String> splits = holders.keySet().stream().filter(SPLIT.asMatchPredicate()).toList();
    // One such name among others may be a subject, as a train is among vehicles.
    if (splits.size() > 1
        || splits.stream().anyMatch(label -> holders.size() == 1 || isDivided(label))) {
      return "%s: its pictures get labels that look like parts of a data set: %s. If the subjects' folders are inside those, give each part as a source instead."
          .formatted(root, splits.stream().map(label -> '"' + label + '"').collect(joining(", ")));
    }
    if (holders.size() == 1) {
      return "%s: its only sub-folder gives every picture in it the one label \"%s\". If that holds several subjects, give a folder with a sub-folder for each."
          .formatted(root, Iterables.getOnlyElement(holders.keySet()));
    }
    return null;
  }

  private boolean isDivided(String label) {
    return holders.getOrDefault(label, List.of()).size() > 1;
  }
}
