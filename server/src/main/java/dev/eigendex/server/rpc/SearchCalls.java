package dev.eigendex.server.rpc;

import com.google.common.collect.Lists;
import dev.eigendex.Galleries;
import dev.eigendex.Gallery;
import dev.eigendex.Image;
import dev.eigendex.Limits;
import dev.eigendex.Outcome;
import dev.eigendex.Search;
import dev.eigendex.SearchResult;
import dev.eigendex.Subject;
import dev.eigendex.Verdict;
import dev.eigendex.Verification;
import dev.eigendex.v1.Match;
import dev.eigendex.v1.SearchManyRequest;
import dev.eigendex.v1.SearchManyResponse;
import dev.eigendex.v1.SearchOutcome;
import dev.eigendex.v1.SearchRequest;
import dev.eigendex.v1.SearchResponse;
import dev.eigendex.v1.VerifyRequest;
import dev.eigendex.v1.VerifyResponse;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The calls that recognise.
 *
 * @param verdicts receives each verdict, with the name of its gallery
 */
record SearchCalls(Galleries galleries, BiConsumer<String, Verdict> verdicts) {
  /** Queries between two checks for cancellation. */
  private static final int SLICE = 512;

  SearchResponse search(SearchRequest request, Call<?> call) {
    Gallery gallery = galleries.get(request.getGallery());
    Search search = Requests.search(request.getOptions());
    SearchResult result =
        switch (request.getQueryCase()) {
          case IMAGE -> gallery.search(Requests.image(request.getImage()), search);
          case ID -> gallery.searchById(request.getId(), search);
          case QUERY_NOT_SET -> throw Errors.invalid("a search must have an image or an id");
        };
    return SearchResponse.newBuilder().setResult(reply(request.getGallery(), result, call)).build();
  }

  SearchManyResponse searchMany(SearchManyRequest request, Call<?> call) {
    if (request.getImagesCount() > 0 && request.getIdsCount() > 0) {
      throw Errors.invalid("a batch must have images or ids, not both");
    }
    Gallery gallery = galleries.get(request.getGallery());
    Search search = Requests.search(request.getOptions());
    long queries = (long) request.getImagesCount() + request.getIdsCount();
    Limits.require(queries, Limits.BATCH, "queries in a batch");
    Limits.require(queries * search.top(), Limits.MATCHES, "matches in a batch");
    List<Outcome<SearchResult>> outcomes =
        request.getIdsCount() > 0
            ? inSlices(request.getIdsList(), search, ids -> gallery.searchByIds(ids, search), call)
            : inSlices(
                request.getImagesList(),
                search,
                images ->
                    PartialBatch.run(
                        images, Requests::image, valid -> gallery.search(valid, search)),
                call);
    var reply = SearchManyResponse.newBuilder();
    for (Outcome<SearchResult> outcome : outcomes) {
      SearchOutcome.Builder item = SearchOutcome.newBuilder();
      reply.addOutcomes(
          switch (outcome) {
            case Outcome.Success<SearchResult>(var result) ->
                item.setResult(reply(request.getGallery(), result, call));
            case Outcome.Failure<SearchResult>(var error) -> item.setFailure(Errors.failure(error));
          });
    }
    return reply.build();
  }

  VerifyResponse verify(VerifyRequest request) {
    Gallery gallery = galleries.get(request.getGallery());
    Image image = Requests.image(request.getImage());
    Verification result =
        request.hasFalseAccept()
            ? gallery.verify(image, request.getLabel(), request.getFalseAccept())
            : gallery.verify(image, request.getLabel());
    verdicts.accept(request.getGallery(), result.verdict());
    var reply =
        VerifyResponse.newBuilder()
            .setVerdict(Replies.verdict(result.verdict()))
            .setDistance(result.distance())
            .setGeneration(result.generation())
            .addAllNotes(result.notes());
    if (result.strangerChance() != null) {
      reply.setStrangerChance(result.strangerChance());
    }
    if (result.box() != null) {
      reply.setBox(Replies.box(result.box()));
    }
    return reply.build();
  }

  /** If the generation changes between slices, starts again in one piece, which holds just one. */
  private static <Q> List<Outcome<SearchResult>> inSlices(
      List<Q> queries,
      Search search,
      Function<List<Q>, List<Outcome<SearchResult>>> answer,
      Call<?> call) {
    List<Outcome<SearchResult>> outcomes = new ArrayList<>();
    Set<Long> generations = new HashSet<>();
    long subjects = 0;
    for (List<Q> slice : Lists.partition(queries, SLICE)) {
      call.stopIfCancelled();
      for (Outcome<SearchResult> outcome : answer.apply(slice)) {
        outcomes.add(outcome);
        if (outcome instanceof Outcome.Success<SearchResult>(var result)) {
          generations.add(result.generation());
          subjects += result.subjects().size();
        }
      }
      Limits.requireSubjects(subjects, search);
      if (generations.size() > 1) {
        return answer.apply(queries);
      }
    }
    return outcomes;
  }

  private dev.eigendex.v1.SearchResult reply(String gallery, SearchResult result, Call<?> call) {
    if (result.subjects().isEmpty()) {
      verdicts.accept(gallery, result.verdict());
    }
    var reply =
        dev.eigendex.v1.SearchResult.newBuilder()
            .setGeneration(result.generation())
            .setResidual(result.residual())
            .setVerdict(Replies.verdict(result.verdict()))
            .addAllNotes(result.notes());
    addMatches(result.matches(), reply::addMatches, call);
    if (result.box() != null) {
      reply.setBox(Replies.box(result.box()));
    }
    for (Subject subject : result.subjects()) {
      verdicts.accept(gallery, subject.verdict());
      var each =
          reply
              .addSubjectsBuilder()
              .setBox(Replies.box(subject.box()))
              .setVerdict(Replies.verdict(subject.verdict()));
      addMatches(subject.matches(), each::addMatches, call);
    }
    return reply.build();
  }

  private static void addMatches(
      List<dev.eigendex.Match> matches, Consumer<Match> add, Call<?> call) {
    for (var found : matches) {
      Match match = Replies.match(found);
      call.reserve(match.getSerializedSize());
      add.accept(match);
    }
  }
}
