package dev.eigendex.store;

import dev.eigendex.Entry;
import dev.eigendex.Pixels;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A picture to store, by the {@link EnrollmentRules}.
 *
 * @param derived null if the caller chose the entry's id
 * @param formerLabels those of an entry that is being restored
 * @param notes for the reply, and not stored
 */
public record Put(
    Entry entry,
    Pixels master,
    @Nullable DerivedIds derived,
    FormerLabels formerLabels,
    List<String> notes) {
  /**
   * The ids that earlier enrollments of the same file would have got.
   *
   * @param labelled with this label, in each spelling that format 1 may have derived an id from
   * @param unlabelled with no label
   */
  public record DerivedIds(List<String> labelled, String unlabelled) {
    /** The id of a new entry. */
    public String preferred() {
      return labelled.isEmpty() ? unlabelled : labelled.getFirst();
    }
  }

  /** Stores exactly this entry, in place of any that has its id. */
  public static Put exactly(Entry entry, Pixels master) {
    return new Put(entry, master, null, FormerLabels.NONE, List.of());
  }
}
