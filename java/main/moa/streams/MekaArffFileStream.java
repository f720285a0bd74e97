package moa.streams;

import arknn.adapt.CoreStream;
import arknn.data.BadInputException;
import arknn.data.RowStream;
import arknn.io.DataFiles;
import com.github.javacliparser.FileOption;
import com.github.javacliparser.StringOption;
import java.nio.file.Path;

/** An ARFF file as a MOA stream. Its string attributes give features for their words. */
public final class MekaArffFileStream extends CoreStream {
  private static final long serialVersionUID = 1L;

  public FileOption arffFileOption =
      new FileOption("arffFile", 'f', "ARFF file to read, plain or gzipped.", null, "arff", false);

  public StringOption labelsOption =
      new StringOption(
          "labels",
          'l',
          "N (the first N columns), -N (the last N), names joined by commas, a MULAN .xml file or"
              + " class:NAME. Leave it empty to use the header's -C or the .xml beside the file.",
          "");

  @Override
  public String getPurposeString() {
    return "A fast, strict reader of multi-label and single-label ARFF files.";
  }

  @Override
  public RowStream openRows() {
    String file = arffFileOption.getValue();
    if (file == null || file.isEmpty()) {
      throw new BadInputException("MekaArffFileStream needs a file: give one with -f");
    }
    String labels = labelsOption.getValue();
    return DataFiles.arff(Path.of(file), labels.isBlank() ? null : labels);
  }
}
