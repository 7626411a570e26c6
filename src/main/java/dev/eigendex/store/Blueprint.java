package dev.eigendex.store;

import dev.eigendex.Components;
import dev.eigendex.Limits;
import dev.eigendex.Settings;
import java.util.HashMap;
import java.util.Map;

/** All that a gallery is apart from its entries, and its stored form (see docs/storage.md). */
public record Blueprint(Settings settings, int masterSide) {
  public Blueprint {
    if (masterSide < 1 || masterSide > Limits.FRAME_SIDE) {
      throw new IllegalArgumentException("masters of side " + masterSide);
    }
  }

  public Map<String, String> toMap() {
    Map<String, String> map = new HashMap<>();
    map.put("master.side", Integer.toString(masterSide));
    map.put("features", settings.features().name());
    map.put("method", settings.method().name());
    map.put("crop", settings.crop().name());
    map.put("false.accept", Double.toString(settings.falseAccept()));
    map.put("frame.width", Integer.toString(settings.frame().width()));
    map.put("frame.height", Integer.toString(settings.frame().height()));
    switch (settings.components()) {
      case Components.Auto _ -> {}
      case Components.Variance(double fraction) -> map.put("variance", Double.toString(fraction));
      case Components.Count(int count) -> map.put("components", Integer.toString(count));
      case Components.Grid(int rows, int columns) -> {
        map.put("components.rows", Integer.toString(rows));
        map.put("components.columns", Integer.toString(columns));
      }
    }
    return map;
  }

  public static Blueprint fromMap(Map<String, String> map) {
    return new Blueprint(
        new Settings(
            Settings.Features.valueOf(value(map, "features")),
            Settings.Method.valueOf(value(map, "method")),
            components(map),
            new Settings.Frame(integer(map, "frame.width"), integer(map, "frame.height")),
            Settings.Crop.valueOf(value(map, "crop")),
            Double.parseDouble(value(map, "false.accept"))),
        integer(map, "master.side"));
  }

  private static Components components(Map<String, String> map) {
    if (map.containsKey("variance")) {
      return new Components.Variance(Double.parseDouble(value(map, "variance")));
    }
    if (map.containsKey("components")) {
      return new Components.Count(integer(map, "components"));
    }
    if (map.containsKey("components.rows")) {
      return new Components.Grid(
          integer(map, "components.rows"), integer(map, "components.columns"));
    }
    return Components.AUTO;
  }

  private static int integer(Map<String, String> map, String key) {
    return Integer.parseInt(value(map, key));
  }

  public static String value(Map<String, String> map, String key) {
    String value = map.get(key);
    if (value == null) {
      throw new IllegalArgumentException(key + " is missing");
    }
    return value;
  }
}
