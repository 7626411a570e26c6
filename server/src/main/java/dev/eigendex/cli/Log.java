package dev.eigendex.cli;

import dev.eigendex.cli.output.Output;
import java.time.temporal.ChronoUnit;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** Prints log records one to a line: libraries' warnings always, and a server's own news. */
public final class Log extends Handler {
  /** Held, because a logger that nobody holds forgets its level. */
  private static final Logger OWN = Logger.getLogger("dev.eigendex");

  /** The launcher leaves SIMD out of brief commands on purpose, so that calls for no warning. */
  private static final boolean BRIEF = Boolean.getBoolean("eigendex.brief");

  private final Output output;

  private Log(Output output) {
    this.output = output;
  }

  static void sendTo(Output output) {
    if (System.getProperty("java.util.logging.config.file") == null) {
      LogManager.getLogManager().reset();
      Logger.getLogger("").setLevel(Level.WARNING);
      Logger.getLogger("").addHandler(new Log(output));
    }
  }

  /** For a server: also says what it does, and where in the code a fault arose. */
  public static void verbose() {
    OWN.setLevel(Level.INFO);
  }

  @Override
  public void publish(LogRecord record) {
    if (BRIEF && String.valueOf(record.getMessage()).contains("jdk.incubator.vector")) {
      return;
    }
    Throwable fault = record.getThrown();
    output.note(
        "%s %s %s%s"
            .formatted(
                record.getInstant().truncatedTo(ChronoUnit.MILLIS),
                record.getLevel(),
                new SimpleFormatter().formatMessage(record),
                fault == null ? "" : ": " + fault));
    if (fault != null && record.getLevel().equals(Level.SEVERE) && OWN.isLoggable(Level.INFO)) {
      output.trace(fault);
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
