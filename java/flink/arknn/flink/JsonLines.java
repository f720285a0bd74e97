package arknn.flink;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import arknn.data.BadInputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import org.apache.flink.api.common.serialization.Encoder;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.enumerate.NonSplittingRecursiveEnumerator;
import org.apache.flink.connector.file.src.reader.SimpleStreamFormat;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.functions.sink.filesystem.OutputFileConfig;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;
import org.apache.flink.streaming.api.functions.sink.filesystem.rollingpolicies.OnCheckpointRollingPolicy;

/**
 * Flink's file connector, for JSON Lines. A file is never split, so its events keep their order.
 */
final class JsonLines extends SimpleStreamFormat<Message> {
  private static final long serialVersionUID = 1L;

  static FileSource<Message> source(String file) throws IOException {
    Path path = new Path(file);
    if (!path.getFileSystem().exists(path) || path.getFileSystem().getFileStatus(path).isDir()) {
      throw new BadInputException(file + " is not a file; the events must be in one file or topic");
    }
    return FileSource.forRecordStreamFormat(new JsonLines(), path)
        // Flink's own choice would silently skip a file whose name begins with _ or a dot.
        .setFileEnumerator(() -> new NonSplittingRecursiveEnumerator(any -> true))
        .build();
  }

  static FileSink<Message> sink(String folder) {
    Encoder<Message> line =
        (message, out) -> {
          byte[] bytes = Arrays.copyOf(message.json, message.json.length + 1);
          bytes[message.json.length] = '\n';
          out.write(bytes);
        };
    return FileSink.forRowFormat(new Path(folder), line)
        .withBucketAssigner(new BasePathBucketAssigner<>())
        .withRollingPolicy(OnCheckpointRollingPolicy.build())
        .withOutputFileConfig(OutputFileConfig.builder().withPartSuffix(".jsonl").build())
        .build();
  }

  @Override
  public Reader<Message> createReader(Configuration unused, FSDataInputStream stream) {
    // Latin-1 passes every byte on as it is, so that the JSON parser sees and refuses bad UTF-8.
    BufferedReader lines = new BufferedReader(new InputStreamReader(stream, ISO_8859_1));
    return new Reader<>() {
      private long number;

      @Override
      public Message read() throws IOException {
        for (String line; (line = lines.readLine()) != null; ) {
          if (++number == 1 && (line.startsWith("\377\376") || line.startsWith("\376\377"))) {
            throw new BadInputException("the file of events is UTF-16; save it as UTF-8");
          }
          if (!line.isBlank()) {
            return Message.ofEvent(line.getBytes(ISO_8859_1), number);
          }
        }
        return null;
      }

      @Override
      public void close() throws IOException {
        lines.close();
      }
    };
  }

  @Override
  public TypeInformation<Message> getProducedType() {
    return Message.TYPE;
  }
}
