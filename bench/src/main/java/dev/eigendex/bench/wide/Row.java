package dev.eigendex.bench.wide;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** One feature, by each way that offers it. */
final class Row {
  /** The columns of the table. */
  enum Way {
    FLOOR,
    LIBRARY,
    GRPC,
    JSON,
    COMMAND
  }

  /** One use of a feature. Calls are numbered from 0 through all the ways of a row. */
  interface Call {
    void run(int number) throws Exception;
  }

  /** The least that a feature could cost. */
  record Floor(String name, Call call) {}

  private static final int TURNS = 4;
  private static final double TURN_MILLIS = 40;

  /** A call this slow is timed once. */
  private static final double SLOW_MILLIS = 300;

  final String name;
  final String floor;
  private final Map<Way, Call> ways = new EnumMap<>(Way.class);
  private int callsPerTurn = Integer.MAX_VALUE;
  private int calls;

  Row(String name, Floor floor) {
    this.name = name;
    this.floor = floor.name();
    ways.put(Way.FLOOR, floor.call());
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

  Row command(Call call) {
    return with(Way.COMMAND, call);
  }

  /** For calls that change the gallery, which must stay about the size it is. */
  Row sparingly() {
    callsPerTurn = 7;
    return this;
  }

  private Row with(Way way, Call call) {
    ways.put(way, call);
    return this;
  }

  void warmUp(int times) throws Exception {
    for (int n = 0; n < times; n++) {
      requireNonNull(ways.get(Way.GRPC)).run(n);
      requireNonNull(ways.get(Way.JSON)).run(n);
    }
  }

  /** The ways take turns. Each gets the median call of its best turn, in milliseconds. */
  Map<Way, Double> time() throws Exception {
    Map<Way, Double> best = new EnumMap<>(Way.class);
    for (int turn = 0; turn < TURNS; turn++) {
      for (Map.Entry<Way, Call> way : ways.entrySet()) {
        if (best.getOrDefault(way.getKey(), 0.0) < SLOW_MILLIS) {
          best.merge(way.getKey(), turn(way.getValue()), Math::min);
        }
      }
    }
    return best;
  }

  private double turn(Call call) throws Exception {
    List<Double> times = new ArrayList<>();
    for (double spent = 0; spent < TURN_MILLIS && times.size() < callsPerTurn; ) {
      long start = System.nanoTime();
      call.run(calls++);
      times.add((System.nanoTime() - start) / 1e6);
      spent += times.getLast();
    }
    return times.stream().sorted().toList().get(times.size() / 2);
  }
}
