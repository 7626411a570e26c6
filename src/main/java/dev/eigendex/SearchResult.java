package dev.eigendex;

import java.util.List;

/**
 * The answer to one query, all of it from one generation.
 *
 * @param matches nearest first, with ties ordered by id
 * @param residual the query's distance from the eigenspace
 */
public record SearchResult(List<Match> matches, long generation, double residual) {}
