package dev.eigendex;

import java.util.List;

/**
 * Whether a picture shows one label.
 *
 * @param distance to the nearest image of that label
 * @param notes choices made in reading the picture, such as which of several faces was taken
 */
public record Verification(Verdict verdict, double distance, long generation, List<String> notes) {}
