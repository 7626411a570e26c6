package dev.eigendex.model;

import dev.eigendex.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on a query's nearest match.
 *
 * @param strangerChance null if there is no verdict
 * @param mirrored whether it was refused as the mirror image of that match
 */
public record Judgement(Verdict verdict, @Nullable Double strangerChance, boolean mirrored) {}
