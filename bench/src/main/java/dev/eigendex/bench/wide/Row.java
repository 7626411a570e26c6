package dev.eigendex.bench.wide;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** One feature, by each way that offers it. */
final class Row {
  /** The columns of the table. */
  enum Way {
    FLOOR,
    LIBRARY,
    GRPC,
    JSON,
    PYTHON,
    NODE,
    COMMAND
  }

  /** One use of a feature. Calls are numbered from 0 through all the ways of a row. */
  interface Call {
    void run(int number) throws Exception;
  }

  private interface Timed {
    double millis(int number) throws Exception;
  }

  /** The least that a feature could cost. */
  record Floor(String name, Call call) {}

  private static final int TURNS = 4;
  private static final double TURN_MILLIS = 40;

  /** A way that has taken this long gets no more turns. */
  private static final double ENOUGH_MILLIS = 1000;

  final String name;
  final String floor;
  private final Map<Way, Timed> ways = new EnumMap<>(Way.class);
  private Call preparation = _ -> {};
  private int callsPerTurn = Integer.MAX_VALUE;
  private int calls;

  Row(String name, Floor floor) {
    this.name = name;
    this.floor = floor.name();
    with(Way.FLOOR, floor.call());
  }

  Row library(Call call) {
    return with(Way.LIBRARY, call);
  }

  Row grpc(Call call) {
    return with(Way.GRPC, call);
  }

  Row json(Call call) {
    return with(Way.JSON, call);
  }

  Row sdks(Site site, IntFunction<Sdk.Call> call) {
    ways.put(Way.PYTHON, n -> site.python.millis(call.apply(n)));
    ways.put(Way.NODE, n -> site.node.millis(call.apply(n)));
    return this;
  }

  /** Does this before each call, untimed. */
  Row after(Call preparation) {
    this.preparation = preparation;
    return this;
  }

  Row command(Call call) {
    return with(Way.COMMAND, call);
  }

  /** For calls that change the gallery, which must stay about the size it is. */
  Row sparingly() {
    callsPerTurn = 5;
    return this;
  }

  private Row with(Way way, Call call) {
    ways.put(
        way,
        n -> {
          long start = System.nanoTime();
          call.run(n);
          return (System.nanoTime() - start) / 1e6;
        });
    return this;
  }

  /** Warms the ways that stay running between calls. */
  void warmUp(int times) throws Exception {
    for (Way way : List.of(Way.GRPC, Way.JSON, Way.PYTHON, Way.NODE)) {
      for (int n = 0; n < times; n++) {
        requireNonNull(ways.get(way)).millis(n);
      }
    }
  }

  /** The ways take turns. Each gets the median call of its best turn, in milliseconds. */
  Map<Way, Double> time() throws Exception {
    Map<Way, Double> best = new EnumMap<>(Way.class);
    for (int turn = 0; turn < TURNS; turn++) {
      for (Map.Entry<Way, Timed> way : ways.entrySet()) {
        if (turn * best.getOrDefault(way.getKey(), 0.0) < ENOUGH_MILLIS) {
          best.merge(way.getKey(), turn(way.getValue()), Math::min);
        }
      }
    }
    return best;
  }

  private double turn(Timed call) throws Exception {
    List<Double> times = new ArrayList<>();
    for (double spent = 0; spent < TURN_MILLIS && times.size() < callsPerTurn; ) {
      preparation.run(calls);
      times.add(call.millis(calls++));
      spent += times.getLast();
    }
    return times.stream().sorted().toList().get(times.size() / 2);
  }
}
