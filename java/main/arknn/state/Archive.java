package arknn.state;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Saves or loads state through one piece of code, so that the two cannot disagree: {@code count =
 * archive.integer(count)} writes the field when saving and replaces it when loading.
 *
 * <p>The bytes are big-endian numbers in call order; arrays and text follow their length, which is
 * -1 for null. They pass through a small buffer, so a model need not fit the heap twice. Reading
 * past the end throws {@link BufferUnderflowException}. Saved models are made of these bytes, so a
 * change to any {@code persist} method is a change of the {@link #format}.
 */
@SuppressWarnings("ByteBufferBackingArray") // It makes each buffer itself, with no offset.
public final class Archive {
  /** The format that this release saves. */
  public static final int FORMAT = 2;

  private static final int BUFFER_BYTES = 1 << 13;

  private final int format;
  private final ByteBuffer buffer;
  private final OutputStream sink; // Null when loading.
  private final InputStream source;
  private long unbuffered; // The bytes that the source still has.

  private Archive(int format, ByteBuffer buffer, OutputStream sink, InputStream source) {
    this.format = format;
    this.buffer = buffer;
    this.sink = sink;
    this.source = source;
  }

  /** Saves in memory, for {@link #toBytes}. */
  public static Archive saving() {
    return saving(new ByteArrayOutputStream());
  }

  /** Saves to a stream, which has every byte after {@link #flush}. */
  public static Archive saving(OutputStream sink) {
    return new Archive(FORMAT, ByteBuffer.allocate(BUFFER_BYTES), sink, null);
  }

  /** Loads what this release has saved. */
  public static Archive loading(byte[] bytes) {
    return loading(bytes, FORMAT);
  }

  public static Archive loading(byte[] bytes, int format) {
    return new Archive(format, ByteBuffer.wrap(bytes), null, InputStream.nullInputStream());
  }

  /** Loads the next {@code length} bytes of a stream. */
  public static Archive loading(InputStream source, long length, int format) {
    Archive archive = new Archive(format, ByteBuffer.allocate(BUFFER_BYTES).flip(), null, source);
    archive.unbuffered = length;
    return archive;
  }

  public boolean isLoading() {
    return sink == null;
  }

  /** The format of the bytes. It is below {@link #FORMAT} only while an older model loads. */
  public int format() {
    return format;
  }

  /** What has been saved in memory so far. */
  public byte[] toBytes() {
    flush();
    return ((ByteArrayOutputStream) sink).toByteArray();
  }

  public void flush() {
    try {
      sink.write(buffer.array(), 0, buffer.position());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    buffer.clear();
  }

  /** The bytes that are still to be loaded. */
  public long remaining() {
    return buffer.remaining() + unbuffered;
  }

  public boolean flag(boolean value) {
    return integer(value ? 1 : 0) != 0;
  }

  public int integer(int value) {
    ready(Integer.BYTES);
    if (isLoading()) {
      return buffer.getInt();
    }
    buffer.putInt(value);
    return value;
  }

  public long int64(long value) {
    ready(Long.BYTES);
    if (isLoading()) {
      return buffer.getLong();
    }
    buffer.putLong(value);
    return value;
  }

  public double real(double value) {
    return Double.longBitsToDouble(int64(Double.doubleToRawLongBits(value)));
  }

  /**
   * The number of items that follow, each of at least {@code itemBytes}. A number that the
   * remaining bytes cannot hold is refused before anything is allocated for it.
   */
  public int count(int value, int itemBytes) {
    return checked(integer(value), 0, itemBytes);
  }

  public String text(String value) {
    byte[] utf8 = bytes(value == null ? null : value.getBytes(StandardCharsets.UTF_8));
    return !isLoading() ? value : utf8 == null ? null : new String(utf8, StandardCharsets.UTF_8);
  }

  public byte[] bytes(byte[] values) {
    int length = length(values == null ? -1 : values.length, 1);
    byte[] all = length < 0 ? null : isLoading() ? new byte[length] : values;
    for (int at = 0, n; at < length; at += n) {
      n = run(length - at, 1);
      var unused = isLoading() ? buffer.get(all, at, n) : buffer.put(all, at, n);
    }
    return all;
  }

  public int[] ints(int[] values) {
    int length = length(values == null ? -1 : values.length, Integer.BYTES);
    int[] all = length < 0 ? null : isLoading() ? new int[length] : values;
    for (int at = 0, n; at < length; at += n) {
      n = run(length - at, Integer.BYTES);
      var view = pass(n * Integer.BYTES).asIntBuffer();
      var unused = isLoading() ? view.get(all, at, n) : view.put(all, at, n);
    }
    return all;
  }

  public long[] longs(long[] values) {
    int length = length(values == null ? -1 : values.length, Long.BYTES);
    long[] all = length < 0 ? null : isLoading() ? new long[length] : values;
    for (int at = 0, n; at < length; at += n) {
      n = run(length - at, Long.BYTES);
      var view = pass(n * Long.BYTES).asLongBuffer();
      var unused = isLoading() ? view.get(all, at, n) : view.put(all, at, n);
    }
    return all;
  }

  public float[] floats(float[] values) {
    int length = length(values == null ? -1 : values.length, Float.BYTES);
    float[] all = length < 0 ? null : isLoading() ? new float[length] : values;
    for (int at = 0, n; at < length; at += n) {
      n = run(length - at, Float.BYTES);
      var view = pass(n * Float.BYTES).asFloatBuffer();
      var unused = isLoading() ? view.get(all, at, n) : view.put(all, at, n);
    }
    return all;
  }

  public double[] doubles(double[] values) {
    int length = length(values == null ? -1 : values.length, Double.BYTES);
    double[] all = length < 0 ? null : isLoading() ? new double[length] : values;
    for (int at = 0, n; at < length; at += n) {
      n = run(length - at, Double.BYTES);
      var view = pass(n * Double.BYTES).asDoubleBuffer();
      var unused = isLoading() ? view.get(all, at, n) : view.put(all, at, n);
    }
    return all;
  }

  /** Returns a new, changeable list. When loading, {@code each} is given null for the item. */
  public <T> List<T> list(List<T> items, BiFunction<Archive, T, T> each) {
    int length = count(isLoading() ? 0 : items.size(), 1);
    List<T> result = new ArrayList<>();
    for (int i = 0; i < length; i++) {
      result.add(each.apply(this, isLoading() ? null : items.get(i)));
    }
    return result;
  }

  private int length(int value, int elementBytes) {
    return checked(integer(value), -1, elementBytes);
  }

  private int checked(int count, int least, int itemBytes) {
    if (isLoading() && (count < least || (long) count * itemBytes > remaining())) {
      throw new BufferUnderflowException();
    }
    return count;
  }

  /** How many of an array's remaining elements can pass through the buffer at once. */
  private int run(int elements, int elementBytes) {
    ready(elementBytes);
    return Math.min(elements, buffer.remaining() / elementBytes);
  }

  /** Steps over the next bytes of the buffer, and returns a view of them. */
  private ByteBuffer pass(int bytes) {
    ByteBuffer view = buffer.slice(buffer.position(), bytes);
    buffer.position(buffer.position() + bytes);
    return view;
  }

  private void ready(int bytes) {
    if (buffer.remaining() >= bytes) {
      return;
    } else if (!isLoading()) {
      flush();
      return;
    } else if (remaining() < bytes) {
      throw new BufferUnderflowException();
    }
    buffer.compact();
    int wanted = (int) Math.min(buffer.remaining(), unbuffered);
    try {
      if (source.readNBytes(buffer.array(), buffer.position(), wanted) < wanted) {
        throw new BufferUnderflowException();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    unbuffered -= wanted;
    buffer.position(buffer.position() + wanted).flip();
  }
}
