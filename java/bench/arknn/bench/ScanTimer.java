package arknn.bench;

import arknn.simd.CodeKernels;
import arknn.simd.Kernels;
import arknn.simd.WarmUp;
import java.util.Arrays;

/**
 * The floor under a dense search: FEATURES ROWS. Prints the microseconds of one multiply-add pass
 * over that many 16-bit codes, and of the JVM's own comparison of as many bytes, which only reads
 * them.
 */
public final class ScanTimer {
  private static final int CALLS = 200;

  private ScanTimer() {}

  public static void main(String[] args) throws InterruptedException {
    WarmUp.finish();
    int features = Integer.parseInt(args[0]);
    int rows = Kernels.roundUp(Integer.parseInt(args[1]));
    int groups = (features + 2 * CodeKernels.GROUP - 1) / (2 * CodeKernels.GROUP);
    int[][] words = new int[groups * CodeKernels.GROUP][rows];
    int[] weights = new int[2 * words.length];
    int[] sums = new int[rows];
    long[] half = new long[words.length * rows / 4];
    long[] otherHalf = half.clone();
    double pass =
        best(
            () -> {
              for (int first = 0; first < words.length; first += CodeKernels.GROUP) {
                CodeKernels.active().addProducts(words, weights, first, 1, sums, rows);
              }
            });
    double read = best(() -> sums[0] += Arrays.mismatch(half, otherHalf));
    System.out.println(pass + " " + read);
  }

  private static double best(Runnable call) {
    double best = Double.MAX_VALUE;
    for (double start = Clock.cpuSeconds(); Clock.cpuSeconds() - start < Clock.WARM_UP_SECONDS; ) {
      double before = Clock.cpuSeconds();
      for (int i = 0; i < CALLS; i++) {
        call.run();
      }
      best = Math.min(best, (Clock.cpuSeconds() - before) / CALLS);
    }
    return best * 1e6;
  }
}
