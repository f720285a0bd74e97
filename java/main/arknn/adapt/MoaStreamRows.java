package arknn.adapt;

import arknn.adapt.commands.MoaObjects;
import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import com.yahoo.labs.samoa.instances.Instance;
import moa.options.ClassOption;
import moa.options.OptionHandler;
import moa.streams.ConceptDriftStream;
import moa.streams.ExampleStream;
import moa.tasks.NullMonitor;

/** Any MOA stream, read as rows. */
public final class MoaStreamRows implements RowStream {
  private final ExampleStream<?> stream;
  private final InstanceReader reader;
  private final Schema schema;
  private long delivered;

  private MoaStreamRows(ExampleStream<?> stream) {
    this.stream = stream;
    Layout layout = Layout.of(stream.getHeader());
    this.reader = new InstanceReader(layout);
    this.schema = layout.schema(stream.getHeader());
  }

  /** Opens a MOA stream string, such as {@code generators.RandomRBFGenerator -a 20}. */
  public static RowStream open(String command) {
    return open(MoaObjects.create(command, ExampleStream.class, "stream"), command);
  }

  /** Opens the stream that another stream has as an option. */
  public static RowStream open(ClassOption option) {
    Object stream = option.materializeObject(new NullMonitor(), null);
    return open((ExampleStream<?>) stream, option.getValueAsCLIString());
  }

  private static RowStream open(ExampleStream<?> stream, String command) {
    if (stream instanceof CoreStream ours) {
      return ours.openRows();
    }
    if (stream instanceof ConceptDriftStream two && ConceptDriftRows.mirrors(two)) {
      return new ConceptDriftRows(two, open(two.streamOption), open(two.driftstreamOption));
    }
    if (stream instanceof OptionHandler handler) {
      MoaObjects.prepare(handler, command);
    }
    return new MoaStreamRows(stream);
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public Row next() {
    if (!stream.hasMoreInstances()) {
      return null;
    }
    delivered++;
    return reader.row((Instance) stream.nextInstance().getData());
  }

  @Override
  public double progress() {
    long remaining = stream.estimatedRemainingInstances();
    return remaining < 0 ? Double.NaN : delivered / (double) (delivered + remaining);
  }
}
