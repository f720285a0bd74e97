package arknn.learn.bagging;

import arknn.data.Features;
import arknn.data.Forecast;
import arknn.data.Labels;
import arknn.data.Row;
import arknn.learn.ErrorMonitor;
import arknn.learn.Learner;
import arknn.learn.OwnLearner;
import arknn.state.Archive;
import arknn.state.SeededRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * Leveraging Bagging (Bifet, Holmes and Pfahringer, 2010) of single-label learners, each with a
 * seed of its own. It draws and votes as MOA's does.
 */
public final class LeveragedBag implements OwnLearner {
  /**
   * The bag's options.
   *
   * @param mean that of {@link Resampling#POISSON}
   * @param outputCodes whether each member learns to tell a random half of the classes from the
   *     rest
   */
  public record Rules(int size, Resampling resampling, double mean, boolean outputCodes) {}

  /** What the bag takes from MOA. */
  public interface Parts {
    Learner newMember(int seed);

    ErrorMonitor newMonitor();

    int poisson(double mean, Random random);
  }

  private final Rules rules;
  private final Parts parts;
  private final SeededRandom random;
  private final int[] seeds;
  private final Learner[] members;
  private final ErrorMonitor[] monitors;
  private final OutputCodes codes; // Null if members learn the classes themselves.
  private final Forecast answer;

  public LeveragedBag(int classCount, Rules rules, Parts parts, int seed) {
    this.rules = rules;
    this.parts = parts;
    random = new SeededRandom(seed);
    seeds = new int[rules.size()];
    members = new Learner[rules.size()];
    monitors = new ErrorMonitor[rules.size()];
    for (int i = 0; i < members.length; i++) {
      seeds[i] = random.nextInt();
      restart(i);
    }
    // With one class there is nothing to split.
    codes =
        rules.outputCodes() && classCount > 1
            ? new OutputCodes(members.length, classCount, random)
            : null;
    answer = new Forecast(classCount);
  }

  private void restart(int member) {
    members[member] = parts.newMember(seeds[member]);
    monitors[member] = parts.newMonitor();
  }

  @Override
  public void predict(Features x, Forecast out) {
    out.clear();
    for (int i = 0; i < members.length; i++) {
      members[i].predict(x, answer);
      double total = 0;
      for (int label = 0; label < answer.labelCount(); label++) {
        total += answer.score(label);
      }
      for (int label = 0; total > 0 && label < answer.labelCount(); label++) {
        if (codes == null) {
          out.addVote(label, answer.score(label) * (1 / total)); // Rounds as MOA does.
        } else if (answer.predicts(codes.of(i, label))) {
          out.addVote(label, 1);
        }
      }
    }
    out.chooseClass();
  }

  @Override
  public void train(Row row) {
    Features x = row.features();
    boolean worsened = false;
    for (int i = 0; i < members.length; i++) {
      Labels y = row.labels();
      if (codes != null) {
        y = Labels.of(y.count(), codes.of(i, y.first()));
      }
      int weight = draw(i, x, y);
      if (weight > 0) {
        members[i].train(new Row(x, y, row.weight() * weight));
      }
      double errorRate = monitors[i].rate();
      worsened |= monitors[i].observe(errs(i, x, y)) && monitors[i].rate() > errorRate;
    }
    if (worsened) {
      restart(worstMember());
    }
  }

  private int draw(int member, Features x, Labels y) {
    return switch (rules.resampling()) {
      case POISSON -> parts.poisson(rules.mean(), random);
      case BY_ERROR -> {
        double rate = monitors[member].rate();
        yield errs(member, x, y) || random.nextDouble() < rate / (1 - rate) ? 1 : 0;
      }
      case HALF -> random.nextBoolean() ? 0 : 1;
      case EVERY_ROW -> 1 + parts.poisson(1, random);
      case SUBAG -> Math.min(1, parts.poisson(1, random));
    };
  }

  private boolean errs(int member, Features x, Labels y) {
    members[member].predict(x, answer);
    return !answer.predicts(y.first());
  }

  private int worstMember() {
    int worst = 0;
    for (int i = 1; i < members.length; i++) {
      if (monitors[i].rate() > monitors[worst].rate()) {
        worst = i;
      }
    }
    return worst;
  }

  @Override
  public List<Neighbour> explain(Features x) {
    List<Neighbour> found = new ArrayList<>();
    for (int i = 0; i < members.length; i++) {
      for (Neighbour neighbour : OwnLearner.require(members[i], "show its neighbours").explain(x)) {
        found.add(new Neighbour(named(i, neighbour.exemplar()), neighbour.distance()));
      }
    }
    return found;
  }

  @Override
  public List<Exemplar> window() {
    List<Exemplar> rows = new ArrayList<>();
    for (int i = 0; i < members.length; i++) {
      for (Exemplar row : OwnLearner.require(members[i], "show a window").window()) {
        rows.add(named(i, row));
      }
    }
    return rows;
  }

  /** Under output codes, the row's labels are all the classes that it votes for. */
  private Exemplar named(int member, Exemplar row) {
    Labels y = codes == null ? row.labels() : codes.classesOf(member, row.labels().first());
    return new Exemplar("member " + member, row.age(), row.weight(), row.features(), y);
  }

  @Override
  public int projectedWidth() {
    return members[0].as(OwnLearner.class).map(OwnLearner::projectedWidth).orElse(0);
  }

  /** The seeds and the codes follow from the bag's seed. */
  @Override
  public void persist(Archive archive) {
    random.persist(archive);
    Arrays.stream(members)
        .forEach(member -> OwnLearner.require(member, "be saved").persist(archive));
    Arrays.stream(monitors).forEach(monitor -> monitor.persist(archive));
  }
}
