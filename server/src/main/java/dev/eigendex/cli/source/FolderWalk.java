package dev.eigendex.cli.source;

import com.google.common.collect.AbstractIterator;
import dev.eigendex.image.Format;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks a folder in name order. Each sub-folder of it labels all that lies below, however deep. */
final class FolderWalk extends AbstractIterator<SourceItem> {
  /** Dot files, and the folders where archivers and file servers keep thumbnails and rubbish. */
  private static final Pattern HIDDEN =
      Pattern.compile("(?s)\\..*|__MACOSX|@eaDir|#recycle|\\$RECYCLE\\.BIN|lost\\+found");

  private static final Pattern PICTURE_NAME =
      Pattern.compile("(?is).*\\.(jpe?g|jfif|png|bmp|gif|tiff?|webp|p[bgpna]m|hei[cf]|avif|jxl)");
  private static final int SIGNATURE_BYTES = 64;
  private static final char UNDECODABLE = '\uFFFD';

  /** A path yet to visit, with the label of the sub-folder that holds it. */
  private record Visit(Path path, @Nullable String label) {}

  private final Path root;
  private final Path dataDirectory;
  private final Deque<Visit> pending = new ArrayDeque<>();
  private final Set<Path> foldersOfLabel = new HashSet<>();

  FolderWalk(Path root, Path dataDirectory) {
    this.root = root;
    this.dataDirectory = dataDirectory;
    pending.push(new Visit(root, null));
  }

  @Override
  protected @Nullable SourceItem computeNext() {
    while (!pending.isEmpty()) {
      Visit next = pending.pop();
      try {
        SourceItem found = visit(next.path(), next.label());
        if (found != null) {
          return found;
        }
      } catch (IOException e) {
        boolean dangling = Files.isSymbolicLink(next.path()) && !Files.exists(next.path());
        String cause = dangling ? "a link that leads nowhere" : FileErrors.cause(e);
        return new SourceItem.Failed(next.path().toString(), cause);
      }
    }
    return endOfData();
  }

  /** Passes over the rest of the sub-folder that gave the last picture this label. */
  void leaveLabel(String label) {
    while (!pending.isEmpty() && label.equals(pending.peek().label())) {
      pending.pop();
    }
  }

  /** Returns null for a folder that it entered. */
  private @Nullable SourceItem visit(Path path, @Nullable String label) throws IOException {
    if (path.equals(root)) {
      return isDataDirectory(path) ? new SourceItem.Skipped(path) : enter(path, null);
    }
    String name = path.getFileName().toString();
    if (HIDDEN.matcher(name).matches()) {
      return new SourceItem.Skipped(path);
    }
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    if (!attributes.isDirectory()) {
      // A file named as a picture is passed on whatever it holds, so that its fault is reported.
      boolean picture =
          attributes.isRegularFile() && (PICTURE_NAME.matcher(name).matches() || isPicture(path));
      return picture ? SourceItem.Picture.of(path, label) : new SourceItem.Skipped(path);
    }
    if (label == null) {
      if (name.indexOf(UNDECODABLE) >= 0) {
        return new SourceItem.Failed(
            path.toString(), "the folder's name is not valid text; rename it");
      }
      foldersOfLabel.clear();
      // macOS stores accents apart from their letters, while keyboards type them joined.
      label = Normalizer.normalize(name, Normalizer.Form.NFC);
    }
    Path real = path.toRealPath();
    boolean loops = root.toRealPath().startsWith(real) || !foldersOfLabel.add(real);
    return loops || isDataDirectory(path) ? new SourceItem.Skipped(path) : enter(path, label);
  }

  private @Nullable SourceItem enter(Path folder, @Nullable String label) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      children
          .sorted(Comparator.reverseOrder())
          .forEach(child -> pending.push(new Visit(child, label)));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    return null;
  }

  private boolean isDataDirectory(Path folder) throws IOException {
    return Files.exists(dataDirectory) && Files.isSameFile(folder, dataDirectory);
  }

  /** Decided here and not by the server, so that stray documents never leave this machine. */
  private static boolean isPicture(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] head = in.readNBytes(SIGNATURE_BYTES);
      return head.length > 0 && Format.isPicture(head);
    }
  }
}
