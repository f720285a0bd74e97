package arknn.flink;

import java.io.IOException;
import org.apache.flink.api.common.typeutils.SimpleTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.base.TypeSerializerSingleton;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * One value in Flink's state. Nothing changes its arrays.
 *
 * @param body a model file, or a row as JSON
 */
public record Stored(Kind kind, String id, byte[] body, byte[] tags) {
  static final byte[] NONE = {};

  /** The order is part of the format. */
  enum Kind {
    MODEL,
    WAITING,
    LEARNED,
    FORGOTTEN
  }

  /** Each value begins with the version of its format. A model file has its own besides. */
  @SuppressWarnings("EnumOrdinal") // The order is fixed.
  public static final class Serializer extends TypeSerializerSingleton<Stored> {
    private static final long serialVersionUID = 1L;
    private static final int FORMAT = 1;

    @Override
    public void serialize(Stored value, DataOutputView out) throws IOException {
      out.writeByte(FORMAT);
      out.writeByte(value.kind.ordinal());
      out.writeUTF(value.id);
      out.writeInt(value.body.length);
      out.write(value.body);
      out.writeInt(value.tags.length);
      out.write(value.tags);
    }

    @Override
    public Stored deserialize(DataInputView in) throws IOException {
      int format = in.readByte();
      if (format != FORMAT) {
        throw new IOException("the state has format %d; upgrade pymoa_arknn".formatted(format));
      }
      return new Stored(Kind.values()[in.readByte()], in.readUTF(), bytes(in), bytes(in));
    }

    @Override
    public Stored deserialize(Stored reuse, DataInputView in) throws IOException {
      return deserialize(in);
    }

    private static byte[] bytes(DataInputView in) throws IOException {
      byte[] bytes = new byte[in.readInt()];
      in.readFully(bytes);
      return bytes;
    }

    @Override
    public void copy(DataInputView in, DataOutputView out) throws IOException {
      serialize(deserialize(in), out);
    }

    @Override
    public Stored copy(Stored value) {
      return value;
    }

    @Override
    public Stored copy(Stored value, Stored reuse) {
      return value;
    }

    @Override
    public boolean isImmutableType() {
      return true;
    }

    @Override
    public Stored createInstance() {
      return new Stored(Kind.FORGOTTEN, "", NONE, NONE);
    }

    @Override
    public int getLength() {
      return -1;
    }

    @Override
    public TypeSerializerSnapshot<Stored> snapshotConfiguration() {
      return new Snapshot();
    }
  }

  /** Savepoints hold this class's name, so it must not be moved or renamed. */
  public static final class Snapshot extends SimpleTypeSerializerSnapshot<Stored> {
    public Snapshot() {
      super(Serializer::new);
    }
  }
}
