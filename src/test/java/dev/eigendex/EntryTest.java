package dev.eigendex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.eigendex.store.Records;
import dev.eigendex.testing.Pictures;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class EntryTest {
  @Test
  void metadataIsAnImmutableCopyInTheOrderOfItsKeys() {
    Map<String, String> given = new HashMap<>();
    for (int size = 0; size < 20; size++) {
      Map<String, String> sorted = new TreeMap<>(given);
      List<Map<String, String>> copies =
          List.of(
              new Entry("id", null, null, given).metadata(),
              new Match("id", null, 0, null, given).metadata(),
              new Enrollment(Pictures.view(0, 0), null, null, null, given).metadata());
      given.put("key" + 7919 * size % 101, "value" + size);

      for (Map<String, String> copy : copies) {
        assertThat(copy.entrySet()).containsExactlyElementsOf(sorted.entrySet());
        assertThat(copy).isEqualTo(sorted).hasSameHashCodeAs(sorted).doesNotContainKey("value0");
        assertThat(sorted).isEqualTo(copy);
        assertThatThrownBy(() -> copy.put("a", "b"))
            .isInstanceOf(UnsupportedOperationException.class);
      }
    }
  }

  @Test
  void aStoredLabelThatGrowsPastTheLimitInNormalFormIsStillRead() {
    Entry entry = new Entry("id", "\u0958".repeat(Limits.NAME_LENGTH), null, Map.of());

    assertThat(entry.label()).hasSize(2 * Limits.NAME_LENGTH);
    assertThat(Records.decodeEntry(ByteBuffer.wrap(Records.encode(entry)))).isEqualTo(entry);
  }
}
