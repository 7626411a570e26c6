package dev.eigendex.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.base.Splitter;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

class DemoTest {
  @Test
  void namesRolledToysAndAWholeTableAndItsNextCommandsWork() throws IOException {
    Cli cli = new Cli(Map.of());
    JsonObject demo = cli.run("demo", "--json").ok().json();
    try {
      List<JsonElement> results = demo.getAsJsonArray("results").asList();
      assertThat(results).hasSize(13);
      for (JsonElement known : results.subList(0, 12)) {
        JsonObject result = known.getAsJsonObject();
        JsonObject nearest = result.getAsJsonArray("matches").get(0).getAsJsonObject();
        List<String> truth =
            Splitter.onPattern("[-.]")
                .splitToList(Path.of(result.get("query").getAsString()).getFileName().toString());
        assertThat(result.get("verdict").getAsString()).isEqualTo("match");
        assertThat(nearest.get("label").getAsString()).isEqualTo(truth.get(0));
        assertThat(nearest.get("pose").getAsDouble())
            .isCloseTo(Double.parseDouble(truth.get(1)), within(4.0));
      }
      assertThat(results.getLast().getAsJsonObject().get("verdict").getAsString())
          .isIn("unknown", "foreign");

      assertThat(results).filteredOn(result -> result.toString().contains("-rolled-")).hasSize(11);

      String[] places = new String[4];
      for (JsonElement found : demo.getAsJsonObject("table").getAsJsonArray("subjects")) {
        JsonObject subject = found.getAsJsonObject();
        JsonObject box = subject.getAsJsonObject("box");
        JsonObject nearest = subject.getAsJsonArray("matches").get(0).getAsJsonObject();
        int place = box.get("y").getAsInt() / 128 * 2 + box.get("x").getAsInt() / 128;
        assertThat(places[place]).isNull();
        boolean named = subject.get("verdict").getAsString().equals("match");
        places[place] = named ? nearest.get("label").getAsString() : "nobody";
      }
      assertThat(places).containsExactly("duck", "teapot", "nobody", "plane");

      StringBuilder printed = new StringBuilder();
      for (JsonElement next : demo.getAsJsonArray("next")) {
        printed.append(
            cli.run(Splitter.on(' ').splitToStream(next.getAsString()).skip(1).toArray())
                .ok()
                .out());
      }
      assertThat(printed).contains("match, boat", "match, pig", "4 subjects");
    } finally {
      FileUtils.deleteDirectory(new File(demo.get("folder").getAsString()));
    }
  }
}
