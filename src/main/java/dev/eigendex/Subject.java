package dev.eigendex;

import java.util.List;

/**
 * One of the faces or objects in a picture.
 *
 * @param box where it is, fit for {@link Image#at}
 * @param verdict about the first match; the matches are there whatever it is
 * @param matches nearest first, with ties ordered by id
 */
public record Subject(Region.Box box, Verdict verdict, List<Match> matches) {}
