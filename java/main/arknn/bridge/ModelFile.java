package arknn.bridge;

import arknn.data.BadInputException;
import arknn.state.Archive;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;

/** The bytes of a saved model: signature, format version, CRC-32 of the rest, and an archive. */
public final class ModelFile {
  private static final byte[] SIGNATURE = "ARKNNMDL".getBytes(StandardCharsets.US_ASCII);
  private static final int HEAD = SIGNATURE.length + 2 * Integer.BYTES;

  private static final int CHUNK_BYTES = 1 << 20;

  /** A file that Python has opened: Java cannot name every path under every locale. */
  public interface OpenFile {
    void write(byte[] chunk);

    /** Up to {@code count} bytes from this offset; none at the end. */
    byte[] read(long offset, int count);
  }

  private ModelFile() {}

  public static byte[] save(Model model) {
    Archive archive = Archive.saving();
    model.save(archive);
    byte[] body = archive.toBytes();
    CRC32 crc = new CRC32();
    crc.update(body);
    return ByteBuffer.allocate(HEAD + body.length).put(head(crc)).put(body).array();
  }

  /** Goes over the model twice, first for the checksum, and so needs no memory for its bytes. */
  public static void write(Model model, OpenFile file) throws IOException {
    CRC32 crc = new CRC32();
    writeBody(model, new CheckedOutputStream(OutputStream.nullOutputStream(), crc));
    try (OutputStream out = new BufferedOutputStream(writing(file), CHUNK_BYTES)) {
      out.write(head(crc));
      writeBody(model, out);
    }
  }

  private static OutputStream writing(OpenFile file) {
    return new OutputStream() {
      @Override
      public void write(int value) {
        file.write(new byte[] {(byte) value});
      }

      @Override
      public void write(byte[] bytes, int from, int count) {
        file.write(Arrays.copyOfRange(bytes, from, from + count));
      }
    };
  }

  private static void writeBody(Model model, OutputStream sink) {
    Archive archive = Archive.saving(sink);
    model.save(archive);
    archive.flush();
  }

  private static byte[] head(CRC32 crc) {
    ByteBuffer head = ByteBuffer.allocate(HEAD).put(SIGNATURE);
    return head.putInt(Archive.FORMAT).putInt((int) crc.getValue()).array();
  }

  /** Messages call the bytes by {@code name}. */
  public static Model load(byte[] file, String name) {
    try {
      return load(() -> new ByteArrayInputStream(file), name);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  public static Model read(OpenFile file, String name) throws IOException {
    return load(() -> new BufferedInputStream(reading(file), CHUNK_BYTES), name);
  }

  private static InputStream reading(OpenFile file) {
    return new InputStream() {
      private long offset;

      @Override
      public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
      }

      @Override
      public int read(byte[] bytes, int from, int count) {
        byte[] chunk = file.read(offset, count);
        System.arraycopy(chunk, 0, bytes, from, chunk.length);
        offset += chunk.length;
        return chunk.length == 0 ? -1 : chunk.length;
      }
    };
  }

  /** Reads the bytes twice: once for their checksum, and only then as a model. */
  private static Model load(Supplier<InputStream> source, String name) throws IOException {
    int format;
    long length;
    try (InputStream in = source.get()) {
      byte[] head = in.readNBytes(HEAD);
      format = format(head, name);
      CRC32 crc = new CRC32();
      length = in.transferTo(new CheckedOutputStream(OutputStream.nullOutputStream(), crc));
      if (ByteBuffer.wrap(head).getInt(HEAD - Integer.BYTES) != (int) crc.getValue()) {
        throw damaged(name, null);
      }
    }
    try (InputStream in = source.get()) {
      in.skipNBytes(HEAD);
      return body(Archive.loading(in, length, format), name);
    }
  }

  /** Checks a file's first bytes, so that a large foreign file is not read. */
  private static int format(byte[] head, String name) {
    int length = Math.min(head.length, SIGNATURE.length);
    if (length == 0 || !Arrays.equals(head, 0, length, SIGNATURE, 0, length)) {
      throw new BadInputException(name + " is not a saved model");
    }
    int format = head.length < HEAD ? 0 : ByteBuffer.wrap(head).getInt(SIGNATURE.length);
    if (format < 1) {
      throw damaged(name, null);
    }
    if (format > Archive.FORMAT) {
      throw new BadInputException(
          "%s has model format %d, and this release reads up to format %d; upgrade pymoa_arknn"
              .formatted(name, format, Archive.FORMAT));
    }
    return format;
  }

  private static Model body(Archive archive, String name) {
    Model model;
    try {
      model = Model.load(archive);
    } catch (BadInputException e) {
      throw new BadInputException(name + ": " + e.getMessage(), e);
    } catch (RuntimeException e) {
      // A wrong number under a right checksum can make a learner's loading fail in any way.
      throw damaged(name, e);
    }
    if (archive.remaining() > 0) {
      throw damaged(name, null);
    }
    return model;
  }

  private static BadInputException damaged(String name, Exception cause) {
    return new BadInputException(name + " is a saved model, but is cut short or damaged", cause);
  }
}
