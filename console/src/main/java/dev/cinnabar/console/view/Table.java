package dev.cinnabar.console.view;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of rows of text.
 *
 * @param next where the next page starts, or null at the end
 */
public record Table(List<String> columns, List<List<String>> rows, @Nullable String next) {}
