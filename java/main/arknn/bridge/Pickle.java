package arknn.bridge;

import arknn.state.Archive;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import moa.classifiers.Classifier;

/**
 * A model's bytes inside a Python pickle: a model file for our learners, and Java serialization for
 * MOA's own. That can run code, as any pickle can, so {@code load} never comes here.
 */
public final class Pickle {
  // A pickle's first number.
  private static final int MOAS_IN_FORMAT_1 = 0;
  private static final int OURS = 1;
  private static final int MOAS = 2;

  private Pickle() {}

  public static byte[] dump(Model model) throws IOException {
    Archive archive = Archive.saving();
    if (archive.integer(model.isOurs() ? OURS : MOAS) == OURS) {
      archive.bytes(ModelFile.save(model));
      return archive.toBytes();
    }
    ByteArrayOutputStream serialized = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(serialized)) {
      out.writeObject(model.classifier());
    }
    archive.bytes(serialized.toByteArray());
    archive.text(model.command());
    model.persistAllButLearner(archive);
    return archive.toBytes();
  }

  public static Model load(byte[] bytes) throws IOException, ClassNotFoundException {
    int kind = Archive.loading(bytes).integer(0);
    Archive archive = Archive.loading(bytes, kind == MOAS_IN_FORMAT_1 ? 1 : 2);
    if (archive.integer(0) == OURS) {
      return ModelFile.load(archive.bytes(null), "the pickle");
    }
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(archive.bytes(null)))) {
      Classifier classifier = (Classifier) in.readObject();
      Model model = new Model(archive.text(null), classifier, null);
      model.persistAllButLearner(archive);
      if (model.plan().hasTask()) {
        model.learner();
      }
      return model;
    }
  }
}
