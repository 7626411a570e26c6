package dev.eigendex.cli.command;

import dev.eigendex.cli.ClientCommand;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "drop", header = "Delete a whole gallery, for good.")
public final class DropCommand extends ClientCommand {
  @Parameters(
      paramLabel = "NAME",
      arity = "0..1",
      description = "The gallery, unless --gallery names it. No default applies.")
  private @Nullable String name;

  @Override
  protected void work() throws IOException {
    List<String> named =
        Stream.of(name, globals().givenGallery()).filter(Objects::nonNull).distinct().toList();
    requireUsage(named.size() == 1, "name the one gallery to drop");
    gallery(named.getFirst()).drop();
    print(Map.of("dropped", named.getFirst()), "Dropped the gallery " + named.getFirst() + ".");
  }
}
