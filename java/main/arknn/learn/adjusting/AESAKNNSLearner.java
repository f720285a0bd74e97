package arknn.learn.adjusting;

import arknn.data.Bits;
import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Row;
import arknn.data.Shape;
import arknn.learn.OwnLearner;
import arknn.learn.Rewritable;
import arknn.learn.WindowView;
import arknn.state.Archive;
import arknn.state.SeededRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * AESAKNNS (Alberghini, Barbon Junior and Cano, Neurocomputing 2022): online bagging of {@link
 * MLSAkNNLearner} on random subsets of the features. A member whose errors rise starts again, and a
 * reserve crew then trains in the background to replace the weakest.
 */
public final class AESAKNNSLearner implements OwnLearner, Rewritable {
  private final Shape shape;
  private final EnsembleRules rules;
  private final SeededRandom random;
  private List<EnsembleMember> active;
  private List<EnsembleMember> reserve;
  private long trained;
  private long deadline;

  public AESAKNNSLearner(Shape shape, EnsembleRules rules, int seed) {
    this.shape = shape;
    this.rules = rules;
    random = new SeededRandom(seed);
    active = newCrew();
    callReserve();
  }

  private List<EnsembleMember> newCrew() {
    List<EnsembleMember> crew = new ArrayList<>();
    for (int i = 0; i < rules.size(); i++) {
      crew.add(new EnsembleMember(shape, rules, random.nextInt()));
    }
    return crew;
  }

  private void callReserve() {
    reserve = newCrew();
    deadline = trained + rules.reserveRows();
  }

  @Override
  public void predict(Features x, Forecast out) {
    out.clear();
    for (EnsembleMember member : active) {
      Forecast answer = member.learner().answer(x);
      long[] scored = answer.scored();
      for (int label = Bits.next(scored, 0); label >= 0; label = Bits.next(scored, label + 1)) {
        out.addVote(label, answer.score(label));
      }
    }
    long[] scored = out.scored();
    for (int label = Bits.next(scored, 0); label >= 0; label = Bits.next(scored, label + 1)) {
      out.set(label, out.score(label) / active.size());
    }
  }

  @Override
  public void train(Row row) {
    long arrival = trained++;
    boolean restarted = false;
    for (EnsembleMember member : active) {
      if (member.worsensOn(row)) {
        member.restart();
        store(member, row, 1, arrival);
        restarted = true;
      } else {
        member.review(row);
      }
      store(member, row, rules.bagWeight().applyAsInt(random), arrival);
    }
    if (restarted && reserve.isEmpty()) {
      callReserve();
    }
    for (EnsembleMember member : reserve) {
      member.review(row);
      store(member, row, rules.bagWeight().applyAsInt(random), arrival);
    }
    if (trained == deadline) {
      reserve.forEach(this::promoteIfBetter);
      reserve.clear();
    }
  }

  private static void store(EnsembleMember member, Row row, int weight, long arrival) {
    if (weight > 0) {
      member.learner().store(new Row(row.features(), row.labels(), weight), arrival);
    }
  }

  private void promoteIfBetter(EnsembleMember candidate) {
    int worst = -1;
    for (int i = 0; i < active.size(); i++) {
      EnsembleMember member = active.get(i);
      if (member.hasRecord() && (worst < 0 || member.quality() < active.get(worst).quality())) {
        worst = i;
      }
    }
    if (worst >= 0 && candidate.quality() > active.get(worst).quality()) {
      active.set(worst, candidate);
    }
  }

  @Override
  public List<Neighbour> explain(Features x) {
    List<Neighbour> found = new ArrayList<>();
    for (int i = 0; i < active.size(); i++) {
      found.addAll(active.get(i).learner().explain(x, view("member", active, i)));
    }
    return found;
  }

  @Override
  public List<Exemplar> window() {
    List<Exemplar> stored = new ArrayList<>();
    for (int i = 0; i < active.size(); i++) {
      stored.addAll(view("member", active, i).all());
    }
    for (int i = 0; i < reserve.size(); i++) {
      stored.addAll(view("reserve", reserve, i).all());
    }
    return stored;
  }

  private WindowView view(String name, List<EnsembleMember> crew, int index) {
    return new WindowView(name + " " + index, crew.get(index).learner().rows(), trained);
  }

  @Override
  public void rewrite(UnaryOperator<Features> change) {
    UnaryOperator<Features> shared = Rewritable.sharing(change);
    active.forEach(member -> member.learner().rewrite(shared));
    reserve.forEach(member -> member.learner().rewrite(shared));
  }

  @Override
  public void persist(Archive archive) {
    random.persist(archive);
    trained = archive.int64(trained);
    deadline = archive.int64(deadline);
    active = archive.list(active, this::persist);
    reserve = archive.list(reserve, this::persist);
  }

  private EnsembleMember persist(Archive archive, EnsembleMember member) {
    return EnsembleMember.persist(archive, member, shape, rules);
  }
}
