package dev.eigendex.cli;

import dev.eigendex.EigendexException;
import dev.eigendex.cli.output.Output;
import dev.eigendex.cli.source.FileErrors;
import dev.eigendex.client.CallException;
import dev.eigendex.client.Reason;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.util.concurrent.CompletionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever stopped a command into a line for people and an exit status. */
record Failures(Output output, boolean withTraces) {
  static final int FAILED = 1;
  static final int WRONG_USAGE = 2;

  int report(Throwable error) {
    if (error instanceof CompletionException && error.getCause() != null) {
      return report(error.getCause());
    }
    if (withTraces) {
      output.trace(error);
    }
    if (error instanceof ParameterException usage) {
      reportUsage(usage);
      return WRONG_USAGE;
    }
    // A reader that has seen enough, such as head, is no cause for complaint.
    if (!(error instanceof Output.Closed closed && closed.readerLeft())) {
      output.error(describe(error));
    }
    return isInvalidArgument(error) ? WRONG_USAGE : FAILED;
  }

  private void reportUsage(ParameterException error) {
    Throwable cause = error.getCause() instanceof EigendexException refusal ? refusal : error;
    output.error(String.valueOf(cause.getMessage()));
    if (error instanceof UnmatchedArgumentException unknown
        && !unknown.getSuggestions().isEmpty()) {
      output.note("Did you mean " + unknown.getSuggestions().getFirst() + "?");
    }
    output.note("See: " + error.getCommandLine().getCommandSpec().qualifiedName() + " --help");
  }

  private static boolean isInvalidArgument(Throwable error) {
    return switch (error) {
      case CallException e -> e.reason() == Reason.INVALID_ARGUMENT;
      case EigendexException e -> e.reason() == EigendexException.Reason.INVALID_ARGUMENT;
      default -> false;
    };
  }

  private static String describe(Throwable error) {
    if (error instanceof InterruptedException || error.getCause() instanceof InterruptedException) {
      return "interrupted";
    }
    return switch (error) {
      case CallException e -> e.getMessage() + advice(e.reason());
      case EigendexException _, Output.Closed _ -> String.valueOf(error.getMessage());
      case UncheckedIOException e when e.getCause() != null -> describe(e.getCause());
      case FileSystemException e -> e.getFile() + ": " + FileErrors.cause(e);
      case IOException e -> FileErrors.cause(e);
      case OutOfMemoryError _ -> "out of memory; allow more, as in EIGENDEX_JAVA_OPTS=-Xmx8g";
      default -> "internal error: " + error + " (EIGENDEX_DEBUG=1 shows where)";
    };
  }

  private static String advice(Reason reason) {
    return switch (reason) {
      case GALLERY_EXISTS -> " (--replace overwrites it, and --gallery picks another name)";
      case UNAUTHENTICATED -> " (set EIGENDEX_API_KEY, or give --api-key-file)";
      case UNAVAILABLE -> " (is it running at that address, and does it need --tls?)";
      default -> "";
    };
  }
}
