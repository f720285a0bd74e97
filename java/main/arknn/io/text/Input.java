package arknn.io.text;

import arknn.data.BadInputException;
import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** The bytes of a file or a pipe, unpacked if they are gzip, and readable from the start again. */
public final class Input implements AutoCloseable {
  /** A pipe cannot be reopened, so what a reader wants to see twice has to fit in memory. */
  private static final int MAX_REPLAY_BYTES = 1 << 28;

  private static final int BUFFER_BYTES = 1 << 16;

  public final String name;
  public final Path path; // Null for a pipe.
  private final BufferedInputStream pipe;
  private CountedFile file;
  private long size;

  private Input(String name, Path path, InputStream pipe) {
    this.name = name;
    this.path = path;
    this.pipe = pipe == null ? null : new BufferedInputStream(pipe, BUFFER_BYTES);
    if (pipe != null) {
      this.pipe.mark(MAX_REPLAY_BYTES);
    }
  }

  public static Input of(Path path) {
    if (!path.toFile().exists()) {
      throw new BadInputException(path + ": no such file");
    }
    if (path.toFile().isDirectory()) {
      throw new BadInputException(path + ": this is a folder, not a file");
    }
    try {
      return path.toFile().isFile()
          ? new Input(path.toString(), path, null)
          : of(path.toString(), new FileInputStream(path.toFile()));
    } catch (IOException e) {
      throw new BadInputException("cannot read " + e.getMessage(), e);
    }
  }

  /** Reading from {@code pipe} must return what has arrived, not wait for a full buffer. */
  public static Input of(String name, InputStream pipe) {
    return new Input(name, null, pipe);
  }

  /** The file that the bytes come from, even if they pass through a pipe; or null. */
  public Path file() {
    return path != null ? path : new File(name).isFile() ? Path.of(name) : null;
  }

  public boolean isPipe() {
    return pipe != null;
  }

  /** The bytes from the first one on. Any earlier result is void. */
  InputStream fromStart() throws IOException {
    if (pipe != null) {
      rewindPipe();
    } else {
      close();
      file = new CountedFile(path);
      size = path.toFile().length();
    }
    PushbackInputStream bytes =
        new PushbackInputStream(pipe != null ? pipe : file) {
          /** At 0, gzip would take a pause between its members in a pipe for the end. */
          @Override
          public int available() {
            return 1;
          }
        };
    int first = bytes.read();
    if (first >= 0) {
      bytes.unread(first);
    }
    boolean packed = first == (GZIPInputStream.GZIP_MAGIC & 0xff);
    return packed ? new GZIPInputStream(bytes, BUFFER_BYTES) : bytes;
  }

  private void rewindPipe() {
    try {
      pipe.reset();
    } catch (IOException e) {
      throw error(
          "this data has to be read twice, which from a pipe works up to %d MiB: save it to a file"
              .formatted(MAX_REPLAY_BYTES >> 20));
    }
  }

  /** Promises that {@link #fromStart} is not called again, so that a pipe may go on for ever. */
  void forgetStart() {
    if (pipe != null) {
      pipe.mark(0);
    }
  }

  /** The share of the stored bytes that has been handed out; NaN for a pipe. */
  double progress() {
    return pipe != null ? Double.NaN : Math.min(1, file.count / (double) Math.max(1, size));
  }

  /** The file's name without its folder and its endings, as a name for the data. */
  public String stem() {
    String unpacked = unpackedName();
    int dot = unpacked.lastIndexOf('.');
    return dot > 0 ? unpacked.substring(0, dot) : unpacked;
  }

  private String unpackedName() {
    String own = new File(name).getName();
    return own.toLowerCase(Locale.ROOT).endsWith(".gz") ? own.substring(0, own.length() - 3) : own;
  }

  public BadInputException error(String cause) {
    return new BadInputException(name + ": " + cause);
  }

  @Override
  public void close() {
    InputStream open = pipe != null ? pipe : file;
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException e) {
      throw error(e.getMessage());
    }
  }

  private static final class CountedFile extends FileInputStream {
    long count = 1; // The first byte is read on its own.

    CountedFile(Path path) throws IOException {
      super(path.toFile());
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      int read = super.read(bytes, offset, length);
      count += Math.max(read, 0);
      return read;
    }
  }
}
