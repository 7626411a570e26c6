package dev.eigendex.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;

/** Times contenders in turns after a warm-up, so that a machine's drift falls on all alike. */
public final class Race {
  private static final long WARM_UP_NANOS = 1_000_000_000;

  /** Keeps the compiler from dropping work whose result is unused. */
  @SuppressWarnings("unused")
  private static volatile Object sink = "";

  /** One contender. */
  public static final class Lane {
    private final String name;
    private final int callsPerTurn;
    private final IntFunction<Object> call;
    private int calls;
    private double[] turns = {};

    private Lane(String name, int callsPerTurn, IntFunction<Object> call) {
      this.name = name;
      this.callsPerTurn = callsPerTurn;
      this.call = call;
    }

    /** The microseconds of a call in the median turn. */
    public double micros() {
      return Arrays.stream(turns).sorted().toArray()[turns.length / 2];
    }

    private double turn() {
      long start = System.nanoTime();
      for (int i = 0; i < callsPerTurn; i++) {
        sink = call.apply(calls++);
      }
      return (System.nanoTime() - start) / 1e3 / callsPerTurn;
    }
  }

  private final List<Lane> lanes = new ArrayList<>();

  /** Adds a contender, whose calls are numbered from 0 on through all its turns. */
  public Lane add(String name, int callsPerTurn, IntFunction<Object> call) {
    lanes.add(new Lane(name, callsPerTurn, call));
    return lanes.getLast();
  }

  /** Gives each contender so many timed turns, and prints their times. */
  public void run(int turns) {
    for (Lane lane : lanes) {
      lane.turns = new double[turns];
      long start = System.nanoTime();
      while (System.nanoTime() - start < WARM_UP_NANOS) {
        lane.turn();
      }
    }
    for (int turn = 0; turn < turns; turn++) {
      for (Lane lane : lanes) {
        lane.turns[turn] = lane.turn();
      }
    }
    for (Lane lane : lanes) {
      System.out.printf(Locale.ROOT, "%-44s %,12.1f µs%n", lane.name, lane.micros());
    }
  }
}
