package arknn.bridge;

import arknn.data.Bits;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.io.table.Cells;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;

/** 64-bit hashes that tell whether a row has come before. Saved models hold them. */
final class Fingerprint {
  private static final long ODD = 0x9E3779B97F4A7C15L;

  private Fingerprint() {}

  /**
   * Of the cells that are not labels. Their order does not count, nor does a 0 that is left out.
   */
  static long ofFeatures(Cells row) {
    int[] targets = row.header.targets == null ? new int[0] : row.header.targets.columns();
    long sum = 0;
    for (int p = 0; p < row.size; p++) {
      long value = row.objects[p] == null ? of(row.numbers[p]) : of(row.objects[p]);
      if (value != 0 && Arrays.binarySearch(targets, row.columns[p]) < 0) {
        sum += step(of(row.header.column(row.columns[p]).name()), value);
      }
    }
    return sum;
  }

  /** Of the weight and the labels, however many more labels the model has gained. */
  static long ofLabels(Row row) {
    Labels labels = row.labels();
    long hash = of(row.weight());
    for (int word = 0; word < Bits.words(labels.count()); word++) {
      if ((labels.present()[word] | labels.missingWord(word)) != 0) {
        hash = step(step(step(hash, word), labels.present()[word]), labels.missingWord(word));
      }
    }
    return hash;
  }

  private static long of(double number) {
    return number == 0 ? 0 : Double.doubleToLongBits(number);
  }

  private static long of(Object value) {
    long hash = 1;
    if (value instanceof Number number) {
      hash = of(number.doubleValue());
    } else if (value instanceof double[] vector) {
      for (double number : vector) {
        hash = step(hash, of(number));
      }
    } else if (value instanceof Collection<?> items) {
      for (Object item : items) {
        hash = step(hash, of(item));
      }
    } else if (value instanceof Map<?, ?> parts) {
      for (Map.Entry<?, ?> part : parts.entrySet()) {
        hash += step(of(part.getKey()), of(part.getValue()));
      }
    } else {
      String text = String.valueOf(value);
      for (int i = 0; i < text.length(); i++) {
        hash = (hash + text.charAt(i)) * ODD;
      }
    }
    return hash;
  }

  private static long step(long hash, long value) {
    long mixed = (Long.rotateLeft(hash * ODD, 29) ^ value) * ODD;
    return mixed ^ (mixed >>> 32);
  }
}
