package arknn.adapt;

import arknn.data.Row;
import arknn.data.RowStream;
import com.yahoo.labs.samoa.instances.InstancesHeader;
import java.util.NoSuchElementException;
import moa.core.InstanceExample;
import moa.core.ObjectRepository;
import moa.options.AbstractOptionHandler;
import moa.streams.MultiTargetInstanceStream;
import moa.tasks.TaskMonitor;

/** The base of our MOA streams: a subclass declares its options and opens the rows. */
public abstract class CoreStream extends AbstractOptionHandler
    implements MultiTargetInstanceStream {
  private static final long serialVersionUID = 1L;

  private transient RowStream rows;
  private transient InstancesHeader header;
  private transient Layout layout;
  private transient Row upcoming;
  private long delivered;

  /** The rows that the options describe, from the first one. */
  public abstract RowStream openRows();

  @Override
  protected void prepareForUseImpl(TaskMonitor monitor, ObjectRepository repository) {
    restart();
  }

  @Override
  public void restart() {
    if (rows != null) {
      rows.close();
    }
    rows = null;
    delivered = 0;
  }

  /** Opens on first use; a copy of a stream reads on to where the original stood. */
  private void open() {
    if (rows == null) {
      rows = openRows();
      header = Headers.of(rows.schema());
      layout = Layout.of(header);
      for (long row = 0; row <= delivered; row++) {
        advance();
      }
    }
  }

  private void advance() {
    upcoming = rows.next();
    if (upcoming == null) {
      rows.close();
    }
  }

  @Override
  public InstancesHeader getHeader() {
    open();
    return header;
  }

  @Override
  public long estimatedRemainingInstances() {
    if (!hasMoreInstances()) {
      return 0;
    }
    double progress = rows.progress();
    return progress > 0 ? (long) (delivered * (1 - progress) / progress) : -1;
  }

  @Override
  public boolean hasMoreInstances() {
    open();
    return upcoming != null;
  }

  @Override
  public InstanceExample nextInstance() {
    if (!hasMoreInstances()) {
      throw new NoSuchElementException("the stream has ended");
    }
    InstanceExample example = new InstanceExample(new RowInstance(upcoming, layout, header));
    delivered++;
    advance();
    return example;
  }

  @Override
  public boolean isRestartable() {
    return true;
  }

  @Override
  public void getDescription(StringBuilder out, int indent) {}
}
