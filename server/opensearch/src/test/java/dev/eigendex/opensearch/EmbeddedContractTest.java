package dev.eigendex.opensearch;

import dev.eigendex.Galleries;
import dev.eigendex.RelearnPolicy;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedContractTest extends StoreContract {
  @TempDir Path data;

  @BeforeEach
  void open() {
    one = Galleries.open(data, RelearnPolicy.MANUAL);
    other = one;
  }

  @Override
  void installFrozen() throws IOException {
    PathUtils.copyDirectory(FROZEN.resolve("galleries"), data.resolve("galleries"));
  }
}
