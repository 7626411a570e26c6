package dev.eigendex.engine;

import dev.eigendex.EigendexException;
import dev.eigendex.EigendexException.Reason;
import dev.eigendex.Image;
import dev.eigendex.Limits;
import dev.eigendex.Outcome;
import dev.eigendex.Region;
import dev.eigendex.Search;
import dev.eigendex.SearchResult;
import dev.eigendex.Settings.Crop;
import dev.eigendex.Subject;
import dev.eigendex.Verdict;
import dev.eigendex.image.Master;
import dev.eigendex.image.Masters;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** A search for every subject of each picture. The subjects of a batch are searched as one. */
record Subjects(Search search, Crop crop, int masterSide) {
  private static final String NO_CROP =
      "took the picture as one subject: only a gallery with the crop object or face finds several";

  /** Stops cropping once the batch is past its limits, so that it holds no more masters. */
  List<Outcome<List<Master>>> find(List<Image> pictures) {
    AtomicLong count = new AtomicLong();
    List<Outcome<List<Master>>> found =
        Batches.each(
            pictures,
            picture -> {
              Limits.requireSubjects(count.get(), search);
              List<Master> masters = find(picture);
              count.addAndGet(masters.size());
              return masters;
            });
    Limits.requireSubjects(count.get(), search);
    return found;
  }

  private List<Master> find(Image picture) {
    if (picture instanceof Image.Located(_, Region.Eyes _)) {
      throw new EigendexException(
          Reason.INVALID_ARGUMENT, "eyes mark one face, so they do not go with a search for all");
    }
    return Masters.all(picture, crop, masterSide);
  }

  /** Gives a result for each picture, from the masters of its subjects. */
  List<SearchResult> recognise(List<List<Master>> pictures, Recogniser recogniser) {
    List<Master> masters = pictures.stream().flatMap(List::stream).toList();
    List<SearchResult> each = masters.isEmpty() ? List.of() : recogniser.search(masters, search);
    List<SearchResult> results = new ArrayList<>();
    int next = 0;
    for (List<Master> picture : pictures) {
      results.add(
          picture.isEmpty()
              ? new SearchResult(List.of(), recogniser.generation(), 0, Verdict.FOREIGN, List.of())
              : together(picture, each.subList(next, next + picture.size())));
      next += picture.size();
    }
    return results;
  }

  private SearchResult together(List<Master> masters, List<SearchResult> each) {
    List<Subject> subjects = new ArrayList<>();
    for (int i = 0; i < each.size(); i++) {
      subjects.add(new Subject(masters.get(i).box(), each.get(i).verdict(), each.get(i).matches()));
    }
    SearchResult largest = each.getFirst();
    return new SearchResult(
        largest.matches(),
        largest.generation(),
        largest.residual(),
        largest.verdict(),
        crop == Crop.NONE
            ? Stream.concat(largest.notes().stream(), Stream.of(NO_CROP)).toList()
            : largest.notes(),
        largest.box(),
        List.copyOf(subjects));
  }
}
