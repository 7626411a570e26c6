package dev.eigendex.cli;

import dev.eigendex.Galleries;
import dev.eigendex.RelearnPolicy;
import dev.eigendex.cli.option.Credentials;
import dev.eigendex.cli.output.Progress;
import dev.eigendex.cli.output.Text;
import dev.eigendex.client.CallException;
import dev.eigendex.client.EigendexClient;
import dev.eigendex.client.Reason;
import dev.eigendex.client.RemoteGallery;
import dev.eigendex.client.RemoteOperation;
import dev.eigendex.server.LocalServer;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;

/** A command that calls a server: the one named, or else one in this process. */
public abstract class ClientCommand extends Subcommand {
  @Mixin private final Credentials credentials = new Credentials();
  private @Nullable LocalServer local;
  private @Nullable EigendexClient client;

  /** Does the work. The server is reached on the first call for a gallery, and left afterwards. */
  protected abstract void work() throws IOException;

  @Override
  protected final void run() throws IOException {
    for (String option : Credentials.OPTIONS) {
      requireUsage(!isLocal() || !isGiven(option), option + " goes with --server");
    }
    requireUsage(
        !credentials.refusesTls()
            || !isGiven("--tls")
            || !(isGiven("--ca") || isGiven("--client-cert")),
        "--tls=false does not go with --ca or --client-cert");
    try {
      work();
    } finally {
      Thread.interrupted(); // Closing must not be cut short too.
      if (client != null) {
        client.close();
      }
      if (local != null) {
        local.close();
      }
    }
  }

  /** Returns the chosen gallery, and creates nothing. */
  protected final RemoteGallery gallery() throws IOException {
    return gallery(globals().gallery());
  }

  protected final RemoteGallery gallery(String name) throws IOException {
    if (hasNoData()) {
      throw new CallException(
          Reason.GALLERY_NOT_FOUND,
          "there is no gallery in %s; enroll pictures first, or give --data or --server"
              .formatted(globals().data()));
    }
    return client().gallery(name);
  }

  /** Whether there is no data directory yet, which {@link #client} would create. */
  protected final boolean hasNoData() {
    return isLocal() && Files.notExists(globals().data().resolve("galleries"));
  }

  protected final boolean isLocal() {
    return globals().server() == null;
  }

  protected final EigendexClient client() throws IOException {
    if (client == null) {
      String server = globals().server();
      if (server != null) {
        client = credentials.connect(server, environment());
      } else {
        Galleries galleries = Galleries.open(globals().data(), RelearnPolicy.MANUAL);
        galleries.describeHolder("the command eigendex " + commandLine().getCommandName());
        local = LocalServer.start(galleries);
        client = local.client();
      }
    }
    return client;
  }

  /** Waits for a re-learn and returns its generation. Ctrl-C cancels it, on a remote server too. */
  protected final long await(CompletableFuture<RemoteOperation> starting) {
    RemoteOperation operation = starting.join(); // Not interruptible, or nobody could cancel it.
    try (Progress bar = output().progress()) {
      return operation.await(
          now -> bar.show(Text.word(now.getStage()), now.getDone(), now::getTotal));
    } catch (CallException e) {
      if (!Thread.interrupted()) {
        throw e;
      }
      operation.cancel();
      output().note("Cancelling the re-learn.");
      return operation.await(); // Succeeds if the switch had already been made.
    }
  }
}
