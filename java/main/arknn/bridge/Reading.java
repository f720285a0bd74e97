package arknn.bridge;

import arknn.adapt.MoaStreamRows;
import arknn.data.BadInputException;
import arknn.data.RowStream;
import arknn.io.arff.ArffReader;
import arknn.io.json.Json;
import arknn.io.json.JsonLines;
import arknn.io.libsvm.LibsvmReader;
import arknn.io.plan.Carry;
import arknn.io.plan.EncodedRows;
import arknn.io.plan.Encoder;
import arknn.io.plan.Encoder.Use;
import arknn.io.plan.FirstPass;
import arknn.io.plan.Plan;
import arknn.io.table.Header;
import arknn.io.table.RowTable;
import arknn.io.table.Table;
import arknn.io.text.Input;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** One source being read through a plan: opens its table, and encodes that. */
public final class Reading {
  private final Plan plan;
  private final String spec;
  private final boolean labelled;
  private final Carry carry;

  /**
   * Prepares to read.
   *
   * @param model the model whose plan the rows go through; null for a new plan
   * @param spec the SPEC of the labels, or null
   * @param carried the columns whose raw text each row is to carry; null for {@link Carry#verbatim}
   */
  public Reading(
      Model model, String spec, boolean labelled, String[] carried, boolean carriesText) {
    this.plan = model == null ? new Plan() : model.plan();
    this.spec = spec;
    this.labelled = labelled;
    this.carry = carried == null ? Carry.verbatim() : new Carry(List.of(carried), carriesText);
  }

  /** Gives columns the kinds in a JSON object. */
  public static void choose(Plan plan, String json) {
    Map<String, String> kinds = new LinkedHashMap<>();
    ((Map<?, ?>) Json.parse(json))
        .forEach((name, kind) -> kinds.put((String) name, String.valueOf(kind)));
    plan.choose(kinds);
  }

  public Plan plan() {
    return plan;
  }

  public static Input file(String name) {
    try {
      return Input.of(Path.of(name));
    } catch (InvalidPathException e) {
      throw new BadInputException(name + ": Java cannot spell this name; use a UTF-8 locale", e);
    }
  }

  public static Input pipe(String name, CallbackInput.Source source) {
    return Input.of(name, new CallbackInput(source));
  }

  public Table arff(Input input) {
    return new ArffReader(input, spec, plan);
  }

  public Table jsonLines(Input input) {
    return new JsonLines(input);
  }

  public Table libsvm(Input input) {
    LibsvmReader rows =
        LibsvmReader.open(
            input, spec, plan.hasTask() ? plan.schema(input.stem(), List.of()) : null, labelled);
    return new RowTable(input.name, rows);
  }

  public Table moa(String command) {
    return new RowTable(command, MoaStreamRows.open(command));
  }

  /** The table's rows, which add to the plan if they are labelled. */
  public RowStream rows(Table table) {
    if (table instanceof RowTable encoded && plan.isBlank() && carry.isIdle()) {
      // Rows that are encoded already only have to declare themselves to a new plan.
      new Encoder(plan, Use.LEARN).bind(table.header());
      plan.commit();
      if (plan.isSingleLabel() != encoded.rows().schema().isMultiLabel()) {
        return encoded.rows();
      }
    }
    return encode(table, labelled ? Use.LEARN : Use.PREDICT);
  }

  private EncodedRows encode(Table table, Use use) {
    return new EncodedRows(table, spec, new Encoder(plan, use, carry), true);
  }

  /**
   * The table's rows behind a first pass, which the caller has to make.
   *
   * @param again opens the table anew; null if it can be read only once
   * @param patient whether to read such a table for as long as its rows can be held
   */
  public FirstPass firstPass(Table table, Supplier<Table> again, boolean patient, long limit) {
    return new FirstPass(
        encode(table, Use.LEARN),
        again == null ? null : () -> encode(again.get(), Use.SCORE),
        patient ? FirstPass.Reach.SCHEMA : FirstPass.Reach.SAMPLE,
        limit);
  }

  /** Declares features and labels before any row, from a header whose targets are settled. */
  public static void declare(Model model, Header header) {
    header.isEncoded = true;
    new Encoder(model.plan(), Use.LEARN).bind(header);
    model.plan().commit();
    model.learner();
  }
}
