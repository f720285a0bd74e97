package arknn.io.arff;

import arknn.data.BadInputException;
import arknn.io.plan.Plan;
import arknn.io.table.Cells;
import arknn.io.table.Column;
import arknn.io.table.Header;
import arknn.io.table.Numbered;
import arknn.io.table.Table;
import arknn.io.text.Decimals;
import arknn.io.text.Input;
import arknn.io.text.Lines;
import arknn.io.text.Words;

/** A strict, streaming reader of ARFF as Weka, MEKA, MULAN and MOA write it. */
public final class ArffReader implements Table {
  private final Lines lines;
  private final String name;
  private final Header header;
  private final ArffTokens tokens;
  private final Column[] attributes;
  private final ArffWords words;
  private final Decimals decimals = new Decimals('.');
  private final Cells row = new Cells();

  /** For each column, how many of the digits from 0 up stand for themselves: most cells do. */
  private final byte[] plainDigits;

  private final boolean[] numeric;

  /**
   * Reads the header, and finds the labels.
   *
   * @param labelSpec the user's SPEC, or null
   * @param plan the plan that the rows are for, which may know the labels' names
   */
  public ArffReader(Input input, String labelSpec, Plan plan) {
    lines = Lines.lastPass(input);
    ArffHeader declared = new ArffHeader(lines);
    // Published files have relations such as "MultiLabelData", so a file goes by its own name.
    name = input.file() == null ? ArffTargets.dataName(declared.relation) : input.stem();
    header = new Header(input.name, Numbered.NONE, declared.attributes);
    header.targets = ArffTargets.find(input, declared, labelSpec, plan);
    attributes = declared.attributes.toArray(new Column[0]);
    tokens = new ArffTokens(lines);
    words = new ArffWords(lines, tokens, declared.datePatterns);
    plainDigits = new byte[attributes.length];
    numeric = new boolean[attributes.length];
    for (int column = 0; column < attributes.length; column++) {
      numeric[column] = attributes[column].type() == Column.Type.NUMBER;
      plainDigits[column] =
          (byte) (numeric[column] ? 10 : leadingDigits(attributes[column].categories()));
    }
  }

  /** How many categories, from the first on, are "0", "1", "2" and so forth. */
  private static int leadingDigits(Words categories) {
    int count = 0;
    while (categories != null && count < Math.min(10, categories.size())) {
      String category = categories.list().get(count);
      if (category.length() != 1 || category.charAt(0) != '0' + count) {
        break;
      }
      count++;
    }
    return count;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Header header() {
    return header;
  }

  @Override
  public double progress() {
    return lines.progress();
  }

  @Override
  public void close() {
    lines.input.close();
  }

  @Override
  public Cells next() {
    while (lines.next()) {
      int p = lines.skipBlanks(lines.start);
      byte first = lines.bytes[p];
      if (!ArffTokens.endsLine(first)) {
        row.start(header, Cells.LINES, lines.number);
        p = first == '{' ? sparse(lines.skipBlanks(p + 1)) : dense(p);
        row.weight = ArffTokens.endsLine(lines.bytes[p]) ? 1 : weight(p);
        return row;
      }
    }
    return null;
  }

  private int dense(int p) {
    byte[] bytes = lines.bytes;
    for (int column = 0; column < plainDigits.length; column++) {
      int digit = bytes[p] - '0';
      if (digit >= 0 && digit < plainDigits[column] && bytes[p + 1] == ',') {
        if (digit != 0) {
          row.add(column, (double) digit);
        }
        p += 2;
      } else {
        p = denseCell(column, lines.skipBlanks(p));
      }
    }
    p = lines.skipBlanks(p);
    if (!ArffTokens.endsLine(bytes[p]) && bytes[p] != '{') {
      throw wrongCount(attributes.length + valuesFrom(p));
    }
    return p;
  }

  private int denseCell(int column, int p) {
    if (ArffTokens.endsLine(lines.bytes[p]) || lines.bytes[p] == '{') {
      throw wrongCount(column);
    }
    p = cell(column, p);
    return lines.bytes[p] == ',' ? p + 1 : tokens.separator(p);
  }

  private int valuesFrom(int p) {
    int count = 0;
    for (int before = -1; p != before && !ArffTokens.endsLine(lines.bytes[p]); count++) {
      before = p;
      p = tokens.separator(tokens.word(p));
    }
    return count;
  }

  private BadInputException wrongCount(int found) {
    return lines.wrongCount(found, attributes.length);
  }

  private int sparse(int from) {
    byte[] bytes = lines.bytes;
    int p = from;
    boolean ascending = true;
    for (int previous = -1; bytes[p] != '}'; previous = row.columns[row.size - 1]) {
      p = entry(bytes, p);
      ascending &= row.columns[row.size - 1] > previous;
    }
    int repeated = ascending ? -1 : row.sort();
    if (repeated >= 0) {
      throw lines.error("the index " + repeated + " occurs twice");
    }
    return tokens.separator(p + 1);
  }

  /** Reads an index and its cell, and returns the position of the next index. */
  private int entry(byte[] bytes, int from) {
    int p = from;
    int column = 0;
    for (int digit; (digit = bytes[p] - '0') >= 0 && digit <= 9; p++) {
      column = 10 * column + digit;
    }
    boolean isIndex = p > from && p - from <= 9 && column < plainDigits.length;
    if (!isIndex || (bytes[p] != ' ' && bytes[p] != '\t')) {
      throw badEntry(from);
    }
    int digit = bytes[p + 1] - '0';
    if (digit >= 0 && digit < plainDigits[column]) {
      boolean last = bytes[p + 2] == '}';
      if (last || (bytes[p + 2] == ',' && bytes[p + 3] > ' ')) {
        row.add(column, (double) digit);
        return last ? p + 2 : p + 3;
      }
    }
    return tokens.separator(cell(column, lines.skipBlanks(p)));
  }

  private BadInputException badEntry(int from) {
    if (ArffTokens.endsLine(lines.bytes[from])) {
      return lines.error("the sparse row has no closing }");
    }
    return lines.error(
        "expected an index from 0 to %d, a space and a value, not %s"
            .formatted(attributes.length - 1, lines.rest(from)));
  }

  /** Adds the cell at {@code p} to the row, and returns the position after it. */
  private int cell(int column, int p) {
    if (numeric[column]) {
      double value = decimals.scan(lines.bytes, p);
      if (Double.isFinite(value) && ArffTokens.endsWord(lines.bytes[decimals.end])) {
        row.add(column, value);
        return decimals.end;
      }
    }
    int end = tokens.word(p);
    if (attributes[column].type() == Column.Type.ANY) {
      row.add(column, words.string(column, attributes[column]));
    } else {
      row.add(column, words.value(column, attributes[column]));
    }
    return end;
  }

  /** Reads what follows a row's values, which can only be a weight such as {@code {2}}. */
  private double weight(int from) {
    byte[] bytes = lines.bytes;
    if (bytes[from] == '{') {
      double weight = decimals.scan(bytes, lines.skipBlanks(from + 1));
      int p = lines.skipBlanks(decimals.end);
      boolean closed = bytes[p] == '}' && ArffTokens.endsLine(bytes[tokens.separator(p + 1)]);
      if (closed && weight >= 0 && Double.isFinite(weight)) {
        return weight;
      }
    }
    throw lines.error(
        "expected the end of the row or a weight such as {2}, not " + lines.rest(from));
  }
}
