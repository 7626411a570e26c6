package dev.eigendex.cli.output;

import com.google.common.base.Suppliers;
import java.io.PrintWriter;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The last line of a terminal, redrawn in place and erased before anything else is printed. */
final class StatusLine {
  private final PrintWriter terminal;
  private final Supplier<Boolean> available;
  private boolean drawn;

  StatusLine(PrintWriter terminal, BooleanSupplier isTerminal) {
    this.terminal = terminal;
    this.available = Suppliers.memoize(isTerminal::getAsBoolean);
  }

  boolean isAvailable() {
    return available.get();
  }

  synchronized void draw(String text) {
    terminal.print("\r" + text + "\033[K");
    terminal.flush();
    drawn = true;
  }

  synchronized void eraseFor(Runnable printing) {
    if (drawn) {
      draw("");
      drawn = false;
    }
    printing.run();
  }
}
