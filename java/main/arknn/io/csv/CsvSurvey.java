package arknn.io.csv;

import arknn.data.Schema;
import arknn.io.columns.Attribute;
import arknn.io.columns.Attribute.Kind;
import arknn.io.columns.LabelSpec;
import arknn.io.columns.MulanXml;
import arknn.io.columns.NameMatch;
import arknn.io.columns.Targets;
import arknn.io.text.Input;
import arknn.io.text.Limits;
import arknn.io.text.Missing;
import arknn.io.text.Quoted;
import arknn.io.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Works out what each column of a CSV table holds. The first rows are enough for a table of
 * numbers, and a trained model knows its columns. Otherwise categories, classes and tags are
 * collected in a pass over the whole input, since the last row may bring a new one.
 */
final class CsvSurvey {
  private static final int SAMPLE_ROWS = 1000;
  private static final Pattern TOTAL =
      Pattern.compile("(?i)((grand )?totals?|sum|summe|gesamt|mean|average):?");

  final CsvLayout layout;
  final List<Attribute> attributes = new ArrayList<>();
  Targets targets;

  /** The character between tags; 0 if each cell has to show it. */
  char joiner;

  private final Input input;
  private final List<String> names;
  private final boolean[] isTarget;
  private final Tally[] tallies;
  private long rows;
  private long totalsRow; // The first that begins with a word such as "Total".

  /** What was seen in one column. */
  private static final class Tally {
    long numbers;
    long texts;
    long empty;
    boolean hasZero;
    Words words; // Of a feature, only those that are not numbers.

    void add(String word) {
      texts++;
      words = words == null ? new Words() : words;
      if (words.size() <= Limits.CATEGORIES) {
        words.add(word);
      }
    }

    TextValues values() {
      return new TextValues(words == null ? List.of() : words.list(), texts);
    }
  }

  CsvSurvey(Input input, String labelSpec, Schema model, boolean labelled) {
    this.input = input;
    layout = new CsvLayout(input, labelSpec, model);
    names = new ArrayList<>(layout.names);
    targets = findTargets(labelSpec, model);
    isTarget = new boolean[names.size()];
    for (int column : targets.columns()) {
      isTarget[column] = true;
    }
    for (int column = 0, labels = 0; !layout.hasHeader && column < names.size(); column++) {
      names.set(
          column,
          isTarget[column] ? NameMatch.LABEL + labels++ : NameMatch.FEATURE + (column - labels));
    }
    tallies = new Tally[names.size()];
    Arrays.setAll(tallies, column -> new Tally());
    if (model == null) {
      learnFromData();
    } else {
      learnFromModel(model);
    }
    if (!labelled) {
      for (int column : targets.columns()) {
        attributes.set(column, Attribute.of(names.get(column), Kind.TEXT));
      }
      targets = Targets.NONE;
    }
  }

  private Targets findTargets(String labelSpec, Schema model) {
    LabelSpec columns = new LabelSpec(input.name, names);
    if (labelSpec != null) {
      return columns.parse(labelSpec);
    }
    if (model != null) {
      return columns.of(model);
    }
    Targets named = MulanXml.beside(input, columns);
    if (named == null) {
      throw columns.ask();
    }
    return named;
  }

  private void learnFromData() {
    CsvRecords records = layout.rows();
    sample(records, false);
    if (rows == 0) {
      throw input.error("there are no rows below the header");
    }
    for (boolean more = needsWholePass(); more && layout.nextRow(records); ) {
      tally(records);
    }
    // Among ids or categories, the word would pass for one of them.
    if (rows > 1
        && totalsRow == rows
        && (layout.firstCell > 0 || !isTarget[0])
        && !layout.nextRow(records)) {
      throw input.error("the last row holds totals, not data: remove it");
    }
    if (targets.kind() != Targets.Kind.LABELS) {
      Tally only = tallies[targets.columns()[0]];
      if (only.words != null && only.words.size() > Limits.CATEGORIES) {
        throw input.error("the labels have more values than the limit of " + Limits.CATEGORIES);
      }
      if (targets.kind() == Targets.Kind.UNDECIDED) {
        String name = names.get(targets.columns()[0]);
        targets = targets.as(only.values().targetKind(input.name, name, only.empty > 0));
      }
      joiner = only.values().joiner();
    }
    for (int column = 0; column < names.size(); column++) {
      attributes.add(isTarget[column] ? target(column) : feature(column));
    }
    refuseBlanksForZeros();
  }

  /** A pipe is kept waiting only until the decimal mark and the kind of each column have shown. */
  private void sample(CsvRecords records, boolean kindsKnown) {
    while (rows < SAMPLE_ROWS && layout.nextRow(records)) {
      tally(records);
      if (input.isPipe() && !layout.numbers.isInDoubt() && (kindsKnown || allFeaturesSeen())) {
        return;
      }
    }
  }

  private boolean allFeaturesSeen() {
    return IntStream.range(0, tallies.length)
        .allMatch(
            column -> isTarget[column] || tallies[column].numbers + tallies[column].texts > 0);
  }

  private boolean needsWholePass() {
    for (int column = 0; column < names.size(); column++) {
      Tally tally = tallies[column];
      boolean unclear =
          input.isPipe()
              ? !tally.values().isYesOrNo() && !tally.values().isDates()
              : tally.texts > 0 || tally.numbers == 0;
      if (!isTarget[column] && unclear) {
        return true;
      }
    }
    return targets.kind() != Targets.Kind.LABELS;
  }

  private void tally(CsvRecords records) {
    rows++;
    if (totalsRow == 0 && (records.bytes[records.from[0]] | 0x20) >= 'a') {
      totalsRow = TOTAL.matcher(records.text(0)).matches() ? rows : 0;
    }
    for (int column = 0; column < tallies.length; column++) {
      Tally tally = tallies[column];
      int cell = layout.firstCell + column;
      boolean collected = isTarget[column] && targets.kind() != Targets.Kind.LABELS;
      double plain = collected ? Double.NaN : layout.numbers.plain(records, cell);
      if (!Double.isNaN(plain)) {
        tally.numbers++;
        tally.hasZero |= plain == 0;
        continue;
      }
      String text = records.text(cell);
      if (Missing.isNoValue(text)) {
        tally.empty += text.isEmpty() ? 1 : 0;
      } else if (isTarget[column]) {
        tally.hasZero |= Attribute.truth(className(text)) == 0;
        tally.add(className(text));
      } else if (layout.numbers.observe(text) || Missing.isNotFinite(text)) {
        tally.numbers++;
      } else {
        tally.add(text);
      }
    }
  }

  /** Programs that know only floating point write the class 2 as 2.0. */
  static String className(String cell) {
    return cell.endsWith(".0") && LabelSpec.isCount(cell.substring(0, cell.length() - 2))
        ? cell.substring(0, cell.length() - 2)
        : cell;
  }

  private Attribute target(int column) {
    if (targets.kind() == Targets.Kind.LABELS) {
      return Attribute.of(names.get(column), Kind.NUMERIC);
    }
    TextValues values = tallies[column].values();
    List<String> labels = targets.kind() == Targets.Kind.TAGS ? values.tags() : values.sorted();
    if (labels.isEmpty()) {
      throw input.error("the column " + Quoted.text(names.get(column)) + " has no values");
    }
    return Attribute.nominal(names.get(column), Words.of(labels));
  }

  /** A column that is mostly numbers is numeric, and the reader refuses the rest of its cells. */
  private Attribute feature(int column) {
    Tally tally = tallies[column];
    String name = names.get(column);
    if (name.isEmpty() && tally.empty == rows && !input.isPipe()) {
      return Attribute.of(name, Kind.TEXT); // A gap between two parts of a sheet.
    }
    if (tally.texts <= tally.numbers) {
      return Attribute.of(name, Kind.NUMERIC);
    }
    TextValues values = tally.numbers == 0 ? tally.values() : allValues(column);
    if (values.isNumeric()) {
      return Attribute.of(name, Kind.NUMERIC);
    }
    return values.isIdentifier()
        ? Attribute.of(name, Kind.TEXT)
        : Attribute.nominal(name, Words.of(values.sorted()));
  }

  /** For the rare column of words with a few numbers among them, such as sizes S, M, L and 42. */
  private TextValues allValues(int column) {
    Tally all = new Tally();
    for (CsvRecords records = layout.rows(); layout.nextRow(records); ) {
      String text = records.text(layout.firstCell + column);
      if (!Missing.isNoValue(text)) {
        all.add(text);
      }
    }
    return all.values();
  }

  /** People leave a cell blank for "no", but programs do so for "unknown". */
  private void refuseBlanksForZeros() {
    boolean blanks = false;
    boolean ones = false;
    boolean zeros = targets.kind() != Targets.Kind.LABELS || input.isPipe();
    for (int column : targets.columns()) {
      blanks |= tallies[column].empty > 0;
      ones |= tallies[column].numbers + tallies[column].texts > 0;
      zeros |= tallies[column].hasZero;
    }
    if (blanks && ones && !zeros) {
      throw input.error(
          "the labels have empty cells but no 0: write 0 for an absent label, or ? for an unknown");
    }
  }

  private void learnFromModel(Schema model) {
    sample(layout.rows(), true);
    List<String> candidates = new ArrayList<>();
    for (int column = 0; column < names.size(); column++) {
      if (!isTarget[column]) {
        candidates.add(names.get(column));
      }
    }
    int[] features = new NameMatch(input.name, model).features(candidates);
    if (targets.kind() == Targets.Kind.UNDECIDED) {
      targets = targets.as(LabelSpec.kindFor(model, names.get(targets.columns()[0])));
    }
    for (int column = 0, candidate = 0; column < names.size(); column++) {
      List<String> categories = targets.kind() == Targets.Kind.LABELS ? List.of() : model.labels();
      if (!isTarget[column]) {
        int feature = features[candidate++];
        categories = feature < 0 ? null : model.features().get(feature).categories();
      }
      String name = names.get(column);
      attributes.add(
          categories == null || categories.isEmpty()
              ? Attribute.of(name, categories == null ? Kind.TEXT : Kind.NUMERIC)
              : Attribute.nominal(name, Words.of(categories)));
    }
  }
}
