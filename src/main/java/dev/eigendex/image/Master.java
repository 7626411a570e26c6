package dev.eigendex.image;

import dev.eigendex.Pixels;
import java.util.List;

/**
 * The picture that a gallery stores or searches with: upright, cropped and small.
 *
 * @param notes choices made in reading it, such as which of several faces was taken
 */
public record Master(Pixels pixels, List<String> notes) {}
