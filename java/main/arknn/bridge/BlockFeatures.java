package arknn.bridge;

import arknn.data.Features;
import arknn.data.Schema;
import arknn.data.Schema.Column;
import arknn.eval.Block;
import arknn.eval.Block.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The features of a block's rows as arrays, in the form that a Python learner takes. */
public final class BlockFeatures {
  private static final int LEFT_OUT = -1;

  private final Schema schema;
  private final boolean leavesOutTerms;
  private final boolean oneHot;
  private final boolean fillsGaps;
  private final List<Column> columns = new ArrayList<>();
  // A category of value 0 is not among a row's values, but its one-hot column is 1.
  private final List<Integer> spreadFeatures = new ArrayList<>();
  private final List<Features> rows = new ArrayList<>();
  private int[] firstColumn = {};
  private double[] sums = {};
  private long[] gaps = {};
  private long rowsSeen;

  private BlockFeatures(Schema schema, boolean leavesOutTerms, boolean oneHot, boolean fillsGaps) {
    this.schema = schema;
    this.leavesOutTerms = leavesOutTerms;
    this.oneHot = oneHot;
    this.fillsGaps = fillsGaps;
  }

  /** A column for each feature, in which NaN means missing. */
  public static BlockFeatures plain(Schema schema) {
    return new BlockFeatures(schema, false, false, false);
  }

  /** As {@link #plain}, but without the features whose text is in {@link #cells}. */
  public static BlockFeatures besideText(Schema schema) {
    return new BlockFeatures(schema, true, false, false);
  }

  /**
   * As {@link #plain}, but a feature of three or more categories has a column for each.
   *
   * @param fillsGaps whether a missing value is given as its column's mean so far
   */
  public static BlockFeatures matrix(Schema schema, boolean fillsGaps) {
    return new BlockFeatures(schema, false, true, fillsGaps);
  }

  /** Takes the rows that a block predicts, and returns the number of columns so far. */
  public int read(Block block) {
    addColumns();
    rows.clear();
    for (Step step : block.predictions()) {
      Features x = step.row().features();
      x = columns.size() == firstColumn.length && spreadFeatures.isEmpty() ? x : inColumns(x);
      rows.add(fillsGaps ? filled(x) : x);
    }
    return columns.size();
  }

  private void addColumns() {
    int known = firstColumn.length;
    if (known == schema.featureCount()) {
      return;
    }
    firstColumn = Arrays.copyOf(firstColumn, schema.featureCount());
    for (int feature = known; feature < firstColumn.length; feature++) {
      Column column = schema.features().get(feature);
      firstColumn[feature] = columns.size();
      if (leavesOutTerms && column.isTerm()) {
        firstColumn[feature] = LEFT_OUT;
      } else if (oneHot && column.categories().size() > 2) {
        spreadFeatures.add(feature);
        column
            .categories()
            .forEach(name -> columns.add(Column.numeric(column.name() + "=" + name)));
      } else {
        columns.add(column);
      }
    }
    sums = Arrays.copyOf(sums, columns.size());
    gaps = Arrays.copyOf(gaps, columns.size());
  }

  private Features inColumns(Features x) {
    TreeMap<Integer, Double> values = new TreeMap<>();
    forEachValue(
        x,
        (feature, value) -> {
          if (firstColumn[feature] != LEFT_OUT) {
            values.put(firstColumn[feature], value);
          }
        });
    for (int feature : spreadFeatures) {
      Double given = values.remove(firstColumn[feature]);
      if (given == null || !given.isNaN()) {
        values.put(firstColumn[feature] + (given == null ? 0 : given.intValue()), 1.0);
      }
    }
    Features.Builder builder = new Features.Builder(values.size());
    values.forEach(builder::add);
    return builder.build();
  }

  private Features filled(Features x) {
    Features.Builder builder = x.missing().length == 0 ? null : new Features.Builder(x.size());
    forEachValue(
        x,
        (column, value) -> {
          boolean gap = Double.isNaN(value);
          if (builder != null) {
            builder.add(column, gap ? sums[column] / Math.max(1, rowsSeen - gaps[column]) : value);
          }
          sums[column] += gap ? 0 : value;
          gaps[column] += gap ? 1 : 0;
        });
    rowsSeen++;
    return builder == null ? x : builder.build();
  }

  private interface Visitor {
    void accept(int index, double value);
  }

  /** The values that are not 0, in order, with NaN for the missing ones. */
  private static void forEachValue(Features x, Visitor visitor) {
    int[] missing = x.missing();
    for (int p = 0, gap = 0; p < x.size() || gap < missing.length; ) {
      if (p == x.size() || (gap < missing.length && missing[gap] < x.index(p))) {
        visitor.accept(missing[gap++], Double.NaN);
      } else {
        visitor.accept(x.index(p), x.value(p++));
      }
    }
  }

  /** The names of the columns from this one on. */
  public String[] names(int from) {
    return columns.stream().skip(from).map(Column::name).toArray(String[]::new);
  }

  /** The columns from this one on whose values are indices of {@link #categories}. */
  public int[] nominal(int from) {
    return IntStream.range(from, columns.size()).filter(c -> columns.get(c).isNominal()).toArray();
  }

  public String[] categories(int column) {
    return columns.get(column).categories().toArray(new String[0]);
  }

  /** For each row, the number of columns up to its last that is not 0. */
  public int[] reaches() {
    int[] reaches = new int[rows.size()];
    for (int row = 0; row < reaches.length; row++) {
      Features x = rows.get(row);
      int lastMissing = x.missing().length == 0 ? -1 : x.missing()[x.missing().length - 1];
      reaches[row] = 1 + Math.max(lastMissing, x.size() == 0 ? -1 : x.index(x.size() - 1));
    }
    return reaches;
  }

  /** The raw text of a carried column in each of a block's rows; null where it is missing. */
  public static String[] cells(Block block, int carried) {
    return block.predictions().stream()
        .map(step -> step.row().cell(carried))
        .toArray(String[]::new);
  }

  /** Every value of the rows, a row after another. */
  public double[] dense() {
    int width = columns.size();
    double[] values = new double[rows.size() * width];
    for (int row = 0; row < rows.size(); row++) {
      Features x = rows.get(row);
      for (int p = 0; p < x.size(); p++) {
        values[row * width + x.index(p)] = x.value(p);
      }
      for (int column : x.missing()) {
        values[row * width + column] = Double.NaN;
      }
    }
    return values;
  }

  /** The rows' values, their columns, and where each row starts in both: SciPy's CSR form. */
  public Object[] sparse() {
    DoubleStream.Builder values = DoubleStream.builder();
    IntStream.Builder indices = IntStream.builder();
    int[] starts = new int[rows.size() + 1];
    for (int row = 0; row < rows.size(); row++) {
      Features x = rows.get(row);
      starts[row + 1] = starts[row] + x.size() + x.missing().length;
      forEachValue(
          x,
          (column, value) -> {
            indices.add(column);
            values.add(value);
          });
    }
    return new Object[] {values.build().toArray(), indices.build().toArray(), starts};
  }
}
