package arknn.bridge;

import arknn.adapt.stock.LearnerCrash;
import arknn.data.RowStream;
import arknn.eval.RowBlocks;
import arknn.simd.WarmUp;
import java.util.ArrayList;
import java.util.List;

/** What the cells of a study need: rows that are parsed once, and replayed in any process. */
public final class Cells {
  private final List<byte[]> blocks = new ArrayList<>();

  /** Turns a stream into the blocks that {@link #add} takes. */
  public static RowBlocks blocksOf(RowStream stream, long limit) {
    return new RowBlocks(stream, limit);
  }

  /** Returns once the vector kernels are compiled and in use, so that timing can begin. */
  public static void warmUp() throws InterruptedException {
    WarmUp.finish();
  }

  /** The fault within a learner that this refusal stands for, or null if the input was bad. */
  public static Throwable crashBehind(Throwable refusal) {
    return refusal.getCause() instanceof LearnerCrash crash ? crash.getCause() : null;
  }

  /** Takes the header, and then each block of rows. */
  public void add(byte[] block) {
    blocks.add(block);
  }

  public RowStream replay() {
    return RowBlocks.replay(blocks);
  }

  /** Every row's labels, a line a row, as a file of predictions has them. */
  public String labelsets() {
    return RowBlocks.labelsets(replay());
  }
}
