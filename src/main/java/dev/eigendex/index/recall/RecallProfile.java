package dev.eigendex.index.recall;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/**
 * One graph's recall curves, for searches of 1, 10 and 100 neighbours, and their audits. Searches
 * with a filter or groups are audited apart from plain ones, so that easy ones hide no shortfall.
 */
public final class RecallProfile {
  private static final List<Integer> KS = List.of(1, 10, 100);

  private final List<RecallCurve> curves;
  private final List<RecallAudit> plain;
  private final List<RecallAudit> constrained;

  private RecallProfile(List<RecallCurve> curves) {
    this.curves = curves;
    plain = curves.stream().map(RecallAudit::new).toList();
    constrained = curves.stream().map(RecallAudit::new).toList();
  }

  public static RecallProfile measure(IntFunction<RecallCurve> curveForK) {
    return new RecallProfile(KS.stream().map(curveForK::apply).toList());
  }

  /** For a graph that is built elsewhere. Answers are exact until audits have drawn its curves. */
  public static RecallProfile unmeasured() {
    return measure(_ -> new RecallCurve());
  }

  /** The audit of searches for k neighbours. Those for 2 to 99 use the curve for 10. */
  public RecallAudit audit(int k, boolean filteredOrGrouped) {
    int curve = k == 1 ? 0 : k < KS.getLast() ? 1 : 2;
    return (filteredOrGrouped ? constrained : plain).get(curve);
  }

  /** Writes the curves as they were measured, without what audits have seen since. */
  public void write(DataOutput out) throws IOException {
    for (RecallCurve curve : curves) {
      curve.write(out);
    }
  }

  public static RecallProfile read(DataInput in) throws IOException {
    List<RecallCurve> curves = new ArrayList<>();
    while (curves.size() < KS.size()) {
      curves.add(RecallCurve.read(in));
    }
    return new RecallProfile(curves);
  }
}
