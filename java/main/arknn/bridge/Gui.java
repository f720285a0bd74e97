package arknn.bridge;

import java.awt.AWTError;
import java.awt.Component;
import java.awt.Container;
import java.awt.Frame;
import java.awt.GraphicsEnvironment;
import java.awt.HeadlessException;
import java.util.prefs.Preferences;
import javax.swing.SwingUtilities;
import moa.gui.GUI;
import moa.gui.MultiLabelTaskManagerPanel;
import nz.ac.waikato.cms.gui.core.MultiPagePane;

/** Opens MOA's GUI on its multi-label tab, with a task that is ready to run. */
public final class Gui {
  /** MOA's own default has no stream. */
  private static final String TASK =
      "EvaluatePrequentialMultiLabel -l multilabel.ARkNN -f 100 -e (MultiLabelEvaluator -v Faded)"
          + " -s generators.multilabel.DriftingLabelsGenerator";

  private Gui() {}

  public static void main(String[] args) {
    try {
      GraphicsEnvironment.getLocalGraphicsEnvironment().getDefaultScreenDevice();
    } catch (HeadlessException | AWTError | LinkageError noScreen) {
      System.exit(1); // MOA would print a stack trace and exit with 0.
    }
    System.setProperty("weka.packageManager.offline", "true");
    GUI.main(args);
    SwingUtilities.invokeLater(Gui::showMultiLabelTab);
  }

  private static void showMultiLabelTab() {
    for (Frame frame : Frame.getFrames()) {
      MultiPagePane pages = find(frame, MultiPagePane.class);
      for (int page = 0; pages != null && page < pages.getPageCount(); page++) {
        var tasks = find(pages.getPageAt(page), MultiLabelTaskManagerPanel.class);
        if (tasks != null) {
          // MOA remembers the task that the user last configured.
          if (Preferences.userRoot()
              .node(tasks.getClass().getName())
              .get("currentTask", "")
              .isEmpty()) {
            tasks.setTaskString(TASK, /* storePreference= */ false);
          }
          pages.setSelectedIndex(page);
        }
      }
    }
  }

  private static <T> T find(Component component, Class<T> type) {
    if (type.isInstance(component)) {
      return type.cast(component);
    }
    if (component instanceof Container container) {
      for (Component child : container.getComponents()) {
        T found = find(child, type);
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }
}
