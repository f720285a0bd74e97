package arknn.learn.bagging;

import arknn.data.Labels;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * For each member, a random split of the classes into halves, coded 0 and 1. The halves differ by
 * one if the classes are odd in number, where MOA's search for equal ones can go on for ever.
 */
final class OutputCodes {
  private final int[][] codes;

  OutputCodes(int members, int classCount, Random random) {
    codes = new int[members][classCount];
    for (int[] code : codes) {
      do {
        for (int label = 0; label < classCount; label++) {
          boolean forced = classCount == 2 && label == 1;
          code[label] = forced ? 1 - code[0] : random.nextBoolean() ? 1 : 0;
        }
      } while (Math.abs(2 * Arrays.stream(code).sum() - classCount) > 1);
    }
  }

  int of(int member, int label) {
    return codes[member][label];
  }

  Labels classesOf(int member, int code) {
    int count = codes[member].length;
    return Labels.of(count, IntStream.range(0, count).filter(c -> of(member, c) == code).toArray());
  }
}
