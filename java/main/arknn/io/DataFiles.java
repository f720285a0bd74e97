package arknn.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.io.arff.ArffReader;
import arknn.io.columns.Conformed;
import arknn.io.csv.CsvReader;
import arknn.io.libsvm.LibsvmLines;
import arknn.io.libsvm.LibsvmReader;
import arknn.io.text.Input;
import arknn.io.text.Lines;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * Opens a file or a pipe in any of the formats, plain or gzipped.
 *
 * <p>The label SPEC may be null. So may the schema; if it is not, it is a trained model's, and the
 * rows are made to fit it.
 */
public final class DataFiles {
  private static final int LINES_SEARCHED = 100;
  private static final int BYTES_SEARCHED = 1 << 16;
  private static final String LIBSVM_ROW =
      "\\s*+([-+.\\d]++(,\\s*+\\d++)*+,?\\s++)?(qid:\\d++\\s++)?\\d++:[-+.\\w]++(\\s|$)";

  private enum Format {
    ARFF,
    CSV,
    LIBSVM
  }

  private DataFiles() {}

  public static RowStream open(Path file, String labelSpec, Schema model) {
    return open(Input.of(file), labelSpec, model);
  }

  /** Reading from the pipe must return what has arrived, not wait for a full buffer. */
  public static RowStream open(String name, InputStream pipe, String labelSpec, Schema model) {
    return open(Input.of(name, pipe), labelSpec, model);
  }

  /** The rows that a model is to tag. The SPEC only says which columns are not features. */
  public static RowStream openUnlabelled(Input input, String labelSpec, Schema model) {
    return open(input, labelSpec, model, false);
  }

  public static RowStream open(Input input, String labelSpec, Schema model) {
    return open(input, labelSpec, model, true);
  }

  private static RowStream open(Input input, String labelSpec, Schema model, boolean labelled) {
    try {
      RowStream rows =
          switch (format(input)) {
            case ARFF -> ArffReader.open(input, labelSpec, model);
            case CSV -> CsvReader.open(input, labelSpec, model, labelled);
            case LIBSVM -> LibsvmReader.open(input, labelSpec, model, labelled);
          };
      return model == null ? rows : Conformed.to(model, rows, input.name, labelled);
    } catch (RuntimeException e) {
      input.close();
      throw e;
    }
  }

  private static Format format(Input input) {
    return switch (input.ending()) {
      case "arff" -> Format.ARFF;
      case "csv", "tsv" -> Format.CSV;
      case "svm", "libsvm" -> Format.LIBSVM;
      default -> formatOfContent(input);
    };
  }

  /** Goes by the first line that can tell. */
  private static Format formatOfContent(Input input) {
    Pattern libsvmRow = Pattern.compile(LIBSVM_ROW);
    for (Lines lines = new Lines(input); lines.number < LINES_SEARCHED && lines.next(); ) {
      int length = Math.min(lines.end - lines.start, BYTES_SEARCHED);
      String line = new String(lines.bytes, lines.start, length, ISO_8859_1).strip();
      if (line.startsWith("@")) {
        return Format.ARFF;
      }
      if (line.startsWith("{") || line.startsWith("<")) {
        throw lines.error("this looks like JSON, XML or HTML, not like ARFF, CSV or LIBSVM text");
      }
      if (libsvmRow.matcher(line).lookingAt()) {
        return Format.LIBSVM;
      }
      boolean comment = line.isEmpty() || line.startsWith("%") || line.startsWith("#");
      // Labels with no features look like CSV. A pipe is not kept waiting to find out.
      boolean onlyLabels = !input.isPipe() && line.matches("[\\d,]+");
      if (!comment && !onlyLabels && !(lines.number == 1 && LibsvmLines.isCounts(line))) {
        break;
      }
    }
    return Format.CSV;
  }
}
