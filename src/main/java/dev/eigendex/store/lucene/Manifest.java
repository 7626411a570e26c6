package dev.eigendex.store.lucene;

import static dev.eigendex.store.Blueprint.value;

import dev.eigendex.store.Backlog;
import dev.eigendex.store.Blueprint;
import dev.eigendex.store.Generation;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a Lucene commit records beside its documents, and so changes atomically with them. */
record Manifest(int masterSide, Generation generation, long lastWrite, Backlog backlog) {

  Map<String, String> toMap() {
    Map<String, String> map = new Blueprint(generation.settings(), masterSide).toMap();
    map.put("generation", Long.toString(generation.number()));
    map.put("learned.at", format(generation.learnedAt()));
    map.put("learned.through", Long.toString(generation.learnedThrough()));
    map.put("learned.from", Integer.toString(generation.learnedFrom()));
    map.put("last.write", Long.toString(lastWrite));
    map.put("backlog.since", format(backlog.since()));
    map.put("backlog.pictures", Long.toString(backlog.pictures()));
    map.put("backlog.residuals", Double.toString(backlog.residualSum()));
    return map;
  }

  static Manifest fromMap(Map<String, String> map) {
    Blueprint blueprint = Blueprint.fromMap(map);
    return new Manifest(
        blueprint.masterSide(),
        new Generation(
            Long.parseLong(value(map, "generation")),
            blueprint.settings(),
            parse(value(map, "learned.at")),
            Long.parseLong(value(map, "learned.through")),
            Integer.parseInt(value(map, "learned.from"))),
        Long.parseLong(value(map, "last.write")),
        new Backlog(
            parse(value(map, "backlog.since")),
            Long.parseLong(value(map, "backlog.pictures")),
            Double.parseDouble(value(map, "backlog.residuals"))));
  }

  Manifest with(Generation generation) {
    return new Manifest(masterSide, generation, lastWrite, backlog);
  }

  Manifest with(long lastWrite, Backlog backlog) {
    return new Manifest(masterSide, generation, lastWrite, backlog);
  }

  private static String format(@Nullable Instant time) {
    return time == null ? "" : time.toString();
  }

  private static @Nullable Instant parse(String time) {
    return time.isEmpty() ? null : Instant.parse(time);
  }
}
