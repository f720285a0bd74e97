package arknn.bridge;

import arknn.data.Row;
import arknn.data.RowStream;
import arknn.data.Schema;
import arknn.eval.Job;
import arknn.eval.Pump;
import arknn.io.Contents;
import arknn.io.Summary;
import arknn.io.arff.ArffWriter;
import arknn.io.json.Json;
import arknn.io.plan.FirstPass;
import arknn.io.plan.Plan;
import arknn.learn.OwnLearner.Exemplar;
import arknn.learn.OwnLearner.Neighbour;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What Python needs to describe, convert and load data, and to show a model's memory. */
public final class Tools {
  private Tools() {}

  public static Job pump(RowStream stream, Consumer<Row> consumer, long limit) {
    return new Pump(stream, consumer, limit);
  }

  public static Job job(FirstPass pass) {
    return pass::advance;
  }

  public static Summary summary(Plan plan, Schema schema) {
    return new Summary(plan, schema);
  }

  public static Contents contents(Plan plan, FirstPass verbatim) {
    return new Contents(plan, verbatim);
  }

  public static ArffWriter arffWriter(Schema schema) {
    return new ArffWriter(schema);
  }

  /** Each column's kind, as a JSON object. */
  public static byte[] kinds(Plan plan) {
    Map<String, String> kinds = new LinkedHashMap<>();
    plan.kinds().forEach((name, kind) -> kinds.put(name, kind.toString()));
    return Json.write(kinds);
  }

  /** A map or a list of strings and numbers, as JSON. */
  public static byte[] json(Object value) {
    return Json.write(value);
  }

  public static List<Exemplar> exemplars(List<Neighbour> neighbours) {
    return neighbours.stream().map(Neighbour::exemplar).toList();
  }

  /** Some of a model's stored rows. */
  public static RowArrays stored(Model model, List<Exemplar> exemplars) {
    RowArrays rows = new RowArrays(model.storedSchema());
    exemplars.forEach(exemplar -> rows.accept(new Row(exemplar.features(), exemplar.labels())));
    return rows;
  }
}
