package dev.eigendex.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import org.assertj.core.api.AbstractStringAssert;
import org.junit.jupiter.api.function.Executable;

public final class Failures {
  private Failures() {}

  /** Asserts the reason, and goes on to the message. */
  public static AbstractStringAssert<?> assertFails(Reason reason, Executable call) {
    EigendexException error = assertThrows(EigendexException.class, call);
    assertThat(error.reason()).as(error.getMessage()).isEqualTo(reason);
    return assertThat(error.getMessage());
  }
}
