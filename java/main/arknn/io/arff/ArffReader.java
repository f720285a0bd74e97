package arknn.io.arff;

import arknn.data.BadInputException;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.io.columns.Attribute;
import arknn.io.columns.Attribute.Kind;
import arknn.io.columns.RowAssembler;
import arknn.io.columns.SparseEntries;
import arknn.io.columns.Targets;
import arknn.io.columns.TextReader;
import arknn.io.text.Decimals;
import arknn.io.text.Input;
import arknn.io.text.Lines;
import arknn.io.text.Words;
import java.nio.file.Path;

/** A strict, streaming reader of ARFF as Weka, MEKA, MULAN and MOA write it. */
public final class ArffReader extends TextReader {
  private final ArffTokens tokens;
  private final Attribute[] attributes;
  private final RowAssembler row;
  private final ArffWords words;
  private final Decimals decimals = new Decimals('.');
  private final SparseEntries entries = new SparseEntries();

  /** For each column, how many of the digits from 0 up stand for themselves: most cells do. */
  private final byte[] plainDigits;

  private final boolean[] numeric;

  // Of the cell that was read last; only a sparse one states its column.
  private double value;
  private int entryColumn;

  /** Opens a plain or gzipped file. Without a SPEC, the file or a MULAN file has to name labels. */
  public static RowStream open(Path file, String labelSpec) {
    Input input = Input.of(file);
    try {
      return open(input, labelSpec, null);
    } catch (RuntimeException e) {
      input.close();
      throw e;
    }
  }

  /** The SPEC and the trained model may each be null. */
  public static RowStream open(Input input, String labelSpec, Schema model) {
    Lines lines = Lines.lastPass(input);
    ArffHeader header = new ArffHeader(lines);
    Targets targets = ArffTargets.find(input, header, labelSpec, model);
    // Published files have relations such as "MultiLabelData", so a file goes by its own name.
    String name = input.isPipe() ? ArffTargets.dataName(header.relation) : input.stem();
    RowAssembler row = new RowAssembler(input, name, header.attributes, targets);
    return new ArffReader(lines, header.attributes.toArray(new Attribute[0]), row);
  }

  private ArffReader(Lines lines, Attribute[] attributes, RowAssembler row) {
    super(lines, row.schema, row.skipped);
    this.attributes = attributes;
    this.row = row;
    tokens = new ArffTokens(lines);
    words = new ArffWords(lines, tokens);
    plainDigits = new byte[attributes.length];
    numeric = new boolean[attributes.length];
    for (int column = 0; column < attributes.length; column++) {
      numeric[column] = attributes[column].kind() == Kind.NUMERIC;
      int numericDigits = row.isTarget(column) ? 2 : 10;
      plainDigits[column] =
          (byte) (numeric[column] ? numericDigits : leadingDigits(attributes[column].categories()));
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
  public Row next() {
    while (lines.next()) {
      int p = lines.skipBlanks(lines.start);
      byte first = lines.bytes[p];
      if (!ArffTokens.endsLine(first)) {
        p = first == '{' ? sparse(lines.skipBlanks(p + 1)) : dense(p);
        return row.build(ArffTokens.endsLine(lines.bytes[p]) ? 1 : weight(p));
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
          row.put(column, digit);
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
    row.put(column, value);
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
    for (int previous = -1; bytes[p] != '}'; previous = entryColumn) {
      p = entry(bytes, p);
      if (entryColumn <= previous) {
        return sparseInAnyOrder(from);
      }
      row.put(entryColumn, value);
    }
    return tokens.separator(p + 1);
  }

  private int sparseInAnyOrder(int p) {
    row.build(0); // Drops the cells that were taken too soon.
    entries.clear();
    while (lines.bytes[p] != '}') {
      p = entry(lines.bytes, p);
      entries.add(entryColumn, value);
    }
    int repeated = entries.sort();
    if (repeated >= 0) {
      throw lines.error("the index " + repeated + " occurs twice");
    }
    for (int i = 0; i < entries.size; i++) {
      row.put(entries.indices[i], entries.values[i]);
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
    entryColumn = column;
    int digit = bytes[p + 1] - '0';
    if (digit >= 0 && digit < plainDigits[column]) {
      value = digit;
      if (bytes[p + 2] == ',' && bytes[p + 3] > ' ') {
        return p + 3;
      }
      if (bytes[p + 2] == '}') {
        return p + 2;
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

  /** Reads the cell at {@code p} into {@link #value}, and returns the position after it. */
  private int cell(int column, int p) {
    if (numeric[column]) {
      value = decimals.scan(lines.bytes, p);
      int end = decimals.end;
      boolean fits = plainDigits[column] > 2 ? Double.isFinite(value) : value == 0 || value == 1;
      if (fits && ArffTokens.endsWord(lines.bytes[end])) {
        return end;
      }
    }
    int end = tokens.word(p);
    value = words.value(column, attributes[column], row.isTarget(column));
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
