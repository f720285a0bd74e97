package arknn.bridge;

import arknn.adapt.LearnerFactory;
import arknn.data.BadInputException;
import arknn.state.Archive;
import com.github.javacliparser.Option;
import moa.classifiers.Classifier;
import moa.options.ClassOption;

/**
 * Saves a classifier's class and every option, so that a later change of a default cannot change a
 * saved model. Loading makes only our own classes, and parses no command string that could name
 * another class or a file.
 */
final class OptionTree {
  private OptionTree() {}

  static void save(Archive archive, Object classifier) {
    if (!(classifier instanceof LearnerFactory) || !(classifier instanceof Classifier ours)) {
      throw new BadInputException(
          "MOA's %s cannot be saved, as its state has no form but Java serialization; use pickle, unless it is inside one of our learners"
              .formatted(classifier.getClass().getSimpleName()));
    }
    archive.text(ours.getClass().getName());
    Option[] options = ours.getOptions().getOptionArray();
    archive.integer(options.length);
    for (Option option : options) {
      archive.text(option.getName());
      if (option instanceof ClassOption nested) {
        save(archive, nested.getPreMaterializedObject());
      } else {
        archive.text(option.getValueAsCLIString());
      }
    }
  }

  static Classifier load(Archive archive) {
    Classifier classifier = instantiate(archive.text(null));
    for (int left = archive.integer(0); left > 0; left--) {
      String name = archive.text(null);
      Option option = classifier.getOptions().getOption(name);
      if (option == null) {
        throw new BadInputException("its learner has an option that this release lacks: " + name);
      }
      if (option instanceof ClassOption nested) {
        nested.setCurrentObject(load(archive));
      } else {
        option.setValueViaCLIString(archive.text(null));
      }
    }
    classifier.prepareForUse();
    return classifier;
  }

  private static Classifier instantiate(String name) {
    try {
      Class<?> found = Class.forName(name, false, OptionTree.class.getClassLoader());
      return (Classifier) found.asSubclass(LearnerFactory.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException | ClassCastException e) {
      throw new BadInputException("this release has no learner " + name, e);
    }
  }
}
