package dev.eigendex.cluster;

import dev.eigendex.Galleries;
import dev.eigendex.RelearnPolicy;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedContractTest extends StoreContract {
  @BeforeEach
  void open(@TempDir Path data) {
    one = Galleries.open(data, RelearnPolicy.MANUAL);
    other = one;
  }
}
