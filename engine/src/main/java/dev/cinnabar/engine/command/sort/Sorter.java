package dev.cinnabar.engine.command.sort;

import dev.cinnabar.engine.command.IndexRange;
import dev.cinnabar.engine.error.Errors;
import dev.cinnabar.engine.keyspace.Database;
import dev.cinnabar.engine.text.Doubles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Orders elements by their weights, as numbers or byte by byte. */
final class Sorter {
  /** A heap beats a full sort when at most one element in this many is wanted. */
  private static final int FEW = 8;

  private static final Comparator<@Nullable Slice> MISSING_FIRST =
      Comparator.nullsFirst(Comparator.<Slice>naturalOrder());

  private static final class Item {
    final byte[] element;
    final int index;
    @Nullable Slice text;
    double number;

    Item(byte[] element, int index) {
      this.element = element;
      this.index = index;
    }
  }

  private final Database db;
  private final SortOptions options;

  Sorter(Database db, SortOptions options) {
    this.db = db;
    this.options = options;
  }

  /** The elements that {@code LIMIT} selects, in order. */
  List<byte[]> sort(List<byte[]> elements) {
    List<Item> items = new ArrayList<>(elements.size());
    for (byte[] element : elements) {
      items.add(weigh(element, items.size()));
    }
    IndexRange range = options.range(items.size());
    if (range.end() <= items.size() / FEW) {
      items = lowest(items, range.end());
    }
    items.sort(this::compare);
    return items.subList(range.first(), range.end()).stream().map(item -> item.element).toList();
  }

  private Item weigh(byte[] element, int index) {
    Item item = new Item(element, index);
    Slice weight = options.by == null ? Slice.of(element) : options.by.fetch(db, element);
    if (options.alphabetical) {
      item.text = weight;
    } else if (weight != null) {
      item.number = toNumber(weight);
    }
    return item;
  }

  /** Unlike a score, a weight is read as a C string: it may be empty, or start with spaces. */
  private static double toNumber(Slice weight) {
    byte[] array = weight.array;
    int end = weight.offset;
    while (end < weight.offset + weight.length && array[end] != 0) {
      end++;
    }
    int start = weight.offset;
    while (start < end && (array[start] == ' ' || (array[start] >= '\t' && array[start] <= '\r'))) {
      start++;
    }
    double number = end == weight.offset ? 0 : Doubles.parse(array, start, end - start);
    if (Double.isNaN(number) || (number != 0 && Math.abs(number) < Double.MIN_NORMAL)) {
      throw Errors.error("One or more scores can't be converted into double");
    }
    return number;
  }

  private List<Item> lowest(List<Item> items, int count) {
    PriorityQueue<Item> highestFirst = new PriorityQueue<>((a, b) -> compare(b, a));
    for (Item item : items) {
      if (highestFirst.size() < count) {
        highestFirst.add(item);
      } else if (count > 0 && compare(item, highestFirst.element()) < 0) {
        highestFirst.remove();
        highestFirst.add(item);
      }
    }
    return new ArrayList<>(highestFirst);
  }

  /** Equal numbers go by their elements, and whatever is still equal keeps its order. */
  private int compare(Item a, Item b) {
    int order;
    if (options.alphabetical) {
      order = MISSING_FIRST.compare(a.text, b.text);
    } else if (a.number != b.number) {
      order = Double.compare(a.number, b.number);
    } else {
      order = Arrays.compareUnsigned(a.element, b.element);
    }
    if (order == 0) {
      return Integer.compare(a.index, b.index);
    }
    return options.descending ? -order : order;
  }
}
