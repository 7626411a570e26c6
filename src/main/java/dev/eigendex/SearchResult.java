package dev.eigendex;

import java.util.List;

/**
 * The answer to one query, all of it from one generation.
 *
 * @param matches nearest first, with ties ordered by id
 * @param residual the query's distance from the eigenspace
 * @param verdict about the first match; the matches are there whatever it is
 * @param notes choices made in reading the picture, such as which of several faces was taken
 */
public record SearchResult(
    List<Match> matches, long generation, double residual, Verdict verdict, List<String> notes) {}
