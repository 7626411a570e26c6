package dev.eigendex.cli.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import dev.eigendex.Entry;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a manifest row by row. A bad row fails alone; a fault of the file ends the reading. */
final class ManifestReader extends AbstractIterator<SourceItem> {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int ROWS_ABOVE_HEADER = 100;
  private static final Pattern DEGREES =
      Pattern.compile("[+-]?(\\d++[.,]?+\\d*+|[.,]\\d++)([eE][+-]?\\d{1,2})?");
  private static final Pattern THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");

  /** An open file, read up to the end of its header. */
  private record Table(CSVParser parser, Iterator<CSVRecord> rows, char separator, Header header) {}

  /** Where an id was first used, and the hash of all that its row says. */
  private record Use(long row, int hash) {}

  private final Path file;
  private final Map<String, Use> ids = new HashMap<>();
  private final PathSpellings spellings = new PathSpellings();
  private @Nullable Table table;
  private boolean ended;

  ManifestReader(Path file) {
    this.file = file;
  }

  @Override
  protected @Nullable SourceItem computeNext() {
    if (ended) {
      return endOfData();
    }
    try {
      if (table == null) {
        table = open();
      }
      while (table.rows().hasNext()) {
        SourceItem found = read(table, table.rows().next());
        if (found != null) {
          return found;
        }
      }
      end();
      return endOfData();
    } catch (BadManifest e) {
      return fail(String.valueOf(e.getMessage()));
    } catch (UncheckedIOException e) {
      return fail(describe(requireNonNull(e.getCause())));
    } catch (IOException e) {
      return fail(describe(e));
    }
  }

  /** The separator is the one that splits a cell saying "path" out of an early row. */
  private Table open() throws IOException, BadManifest {
    for (char separator : SEPARATORS) {
      CSVParser parser = parse(separator);
      Table found = null;
      try {
        Iterator<CSVRecord> rows = parser.iterator();
        for (int i = 0; i <= ROWS_ABOVE_HEADER && rows.hasNext(); i++) {
          List<String> cells = rows.next().toList();
          if (Header.isHeader(cells)) {
            found = new Table(parser, rows, separator, Header.of(cells));
            return found;
          }
        }
      } catch (UncheckedIOException e) {
        // Quotes make no sense under the wrong separator.
        if (!(e.getCause() instanceof CSVException)) {
          throw e;
        }
      } finally {
        if (found == null) {
          parser.close();
        }
      }
    }
    throw new BadManifest("no header row has a column named \"path\"");
  }

  private CSVParser parse(char separator) throws IOException {
    var bytes = BOMInputStream.builder().setPath(file).get();
    return CSVFormat.RFC4180
        .builder()
        .setDelimiter(separator)
        .setIgnoreSurroundingSpaces(true)
        .get()
        .parse(new InputStreamReader(bytes, UTF_8.newDecoder()));
  }

  /** Returns null for a row that says nothing. */
  private @Nullable SourceItem read(Table table, CSVRecord record) {
    List<String> cells = record.toList();
    if (table.header().isRepeatedBy(cells)) {
      return null;
    }
    try {
      Map<String, String> row = table.header().read(cells);
      return row.isEmpty() ? null : unique(picture(table, row), record.getRecordNumber());
    } catch (BadManifest e) {
      return new SourceItem.Failed(
          file.toString(), "row " + record.getRecordNumber() + ": " + e.getMessage());
    }
  }

  private SourceItem.Picture picture(Table table, Map<String, String> row) throws BadManifest {
    Path picture = locate(row.remove(Header.PATH));
    String id = row.remove(Header.ID);
    String label = row.remove(Header.LABEL);
    String pose = row.remove(Header.POSE);
    Map<String, String> metadata = new HashMap<>();
    if (!table.header().names().contains(Entry.SOURCE)) {
      metadata.put(Entry.SOURCE, SourceItem.Picture.origin(picture));
    }
    row.forEach((column, value) -> metadata.put(Header.keyOf(column), value));
    return new SourceItem.Picture(
        picture, id, label, pose == null ? null : degrees(pose, table.separator()), metadata);
  }

  private Path locate(@Nullable String path) throws BadManifest {
    if (path == null) {
      throw new BadManifest("the path is empty");
    }
    try {
      Path written = spellings.find(file.resolveSibling(path));
      boolean fromWindows = path.indexOf('\\') >= 0 && !Files.exists(written);
      return fromWindows ? spellings.find(file.resolveSibling(path.replace('\\', '/'))) : written;
    } catch (InvalidPathException e) {
      throw new BadManifest("\"" + path + "\" is no path: " + e.getReason());
    }
  }

  private static double degrees(String pose, char separator) throws BadManifest {
    String number = pose.replace('−', '-').replace("°", "").strip();
    if (!DEGREES.matcher(number).matches()) {
      throw new BadManifest("the pose \"" + pose + "\" is not a number of degrees");
    }
    if (separator == ',' && THOUSANDS.matcher(number).matches()) {
      throw new BadManifest(
          "the comma in the pose \""
              + pose
              + "\" may mark decimals or thousands; use a point or none");
    }
    return Double.parseDouble(number.replace(',', '.'));
  }

  /** A second use of an id would silently replace the first. */
  private SourceItem.Picture unique(SourceItem.Picture picture, long row) throws BadManifest {
    if (picture.id() != null) {
      Use first = ids.putIfAbsent(picture.id(), new Use(row, picture.hashCode()));
      if (first != null && first.hash() != picture.hashCode()) {
        throw new BadManifest("the id \"" + picture.id() + "\" is taken by row " + first.row());
      }
    }
    return picture;
  }

  private static String describe(IOException error) {
    return switch (error) {
      case CharacterCodingException _ -> "the text is not UTF-8; save it as \"CSV UTF-8\"";
      case CSVException _ ->
          "a quote is misplaced, so no later row was read: " + error.getMessage();
      default -> FileErrors.cause(error);
    };
  }

  private SourceItem fail(String reason) {
    end();
    return new SourceItem.Failed(file.toString(), reason);
  }

  private void end() {
    ended = true;
    if (table != null) {
      IOUtils.closeQuietly(table.parser());
    }
  }
}
