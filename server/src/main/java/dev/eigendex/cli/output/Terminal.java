package dev.eigendex.cli.output;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;

/** Asks the C library, because {@link System#console} says nothing of standard error. */
public final class Terminal {
  private static final int STANDARD_ERROR = 2;

  private Terminal() {}

  @SuppressWarnings("restricted")
  public static boolean isStandardError() {
    if ("dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    try {
      Linker linker = Linker.nativeLinker();
      var isatty =
          linker.downcallHandle(
              linker.defaultLookup().findOrThrow("isatty"),
              FunctionDescriptor.of(JAVA_INT, JAVA_INT));
      return (int) isatty.invokeExact(STANDARD_ERROR) == 1;
    } catch (Throwable _) {
      return false; // Windows has no such function, and a progress bar is not worth failing for.
    }
  }
}
