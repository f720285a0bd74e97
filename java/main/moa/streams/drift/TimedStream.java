package moa.streams.drift;

import arknn.adapt.CoreStream;
import arknn.drift.Timing;
import com.github.javacliparser.IntOption;
import com.github.javacliparser.StringOption;
import moa.capabilities.CapabilitiesHandler;
import moa.capabilities.Capability;
import moa.capabilities.ImmutableCapabilities;
import moa.options.ClassOption;
import moa.streams.ExampleStream;

/** The options of every stream that changes its concept at known rows. */
public abstract class TimedStream extends CoreStream implements CapabilitiesHandler {
  private static final long serialVersionUID = 1L;

  static final String USUAL_SOURCE = "generators.multilabel.DriftingLabelsGenerator -d None";

  public final ClassOption streamOption =
      new ClassOption("stream", 's', "The source.", ExampleStream.class, USUAL_SOURCE);
  public final StringOption atOption =
      new StringOption(
          "at", 'p', "The rows before each change, or shares such as 33%, joined by commas.", "");
  public final StringOption everyOption =
      new StringOption("every", 'e', "The rows, or the share, from one change to the next.", "");
  public final StringOption widthOption =
      new StringOption("width", 'w', "The rows, or the share, of a gradual change.", "0");
  public final IntOption seedOption = new IntOption("seed", 'r', "The random seed.", 1);

  final Timing timing(boolean recurring) {
    return new Timing(
        atOption.getValue(), everyOption.getValue(), widthOption.getValue(), recurring);
  }

  /** The GUI's Classification tab opens in its "lite" view, which hides all other streams. */
  @Override
  public ImmutableCapabilities defineImmutableCapabilities() {
    return new ImmutableCapabilities(Capability.VIEW_STANDARD, Capability.VIEW_LITE);
  }
}
