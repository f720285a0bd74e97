"""What a report shows, and that it fits a paper."""

import re
import shutil
import subprocess
from itertools import combinations

import numpy as np
import pytest
from conftest import drifting
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from studies import read_csv

import pymoa_arknn as pm
from pymoa_arknn.study import folder, metrics, report
from pymoa_arknn.study.report import document, style
from pymoa_arknn.study.results import Study

pytestmark = pytest.mark.usefixtures("cells_in_this_process")

STEADY = drifting("-n 900 -d None")
DRIFT = {"drift": "SwapLabels -at 300,600", "window": 100}


@pytest.fixture(scope="module")
def pictures():
    """The figures of the last reports, by name. Their files are blank, which is quicker."""
    drawn = {}

    def keep(picture, _):
        drawn[picture.name] = picture.figure
        return b"<svg></svg>"

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(document, "_render", keep)
        yield drawn


@pytest.fixture(scope="module")
def drifted(tmp_path_factory, pictures):
    data = {"a": STEADY, "b": f"{STEADY} -r 2"}
    out = tmp_path_factory.mktemp("drift")
    chosen = ["hamming_score", "ranking_loss"]
    return pm.compare(
        {"SLI": "SLI -w {50,400}"}, data, out, shuffle=[1, 2], metrics=chosen, **DRIFT
    )


@pytest.fixture(scope="module")
def alone():
    """SLI -w 50 by data set and shuffle."""
    sources = STEADY, f"{STEADY} -r 2"
    return [[pm.evaluate("SLI -w 50", one, shuffle=n, **DRIFT) for n in (1, 2)] for one in sources]


def figures_of(alone, metric):
    return np.array([[result.summary[metric] for result in results] for results in alone])


def test_every_metric_of_a_run_can_be_named(alone):
    single = pm.evaluate("kNN", "generators.SEAGenerator", limit=20).summary
    metrics.check({*alone[0][0].summary.index, *single.index} - {"rows"})
    with pytest.raises(pm.InputError, match="no metric is named 'acuracy'"):
        pm.compare("SLI", STEADY, "unused", metrics="acuracy")


def test_a_named_metric_is_tabled_with_its_spread(drifted, alone):
    losses = figures_of(alone, "ranking_loss")
    first, _, mean, _ = read_csv(drifted.out / "tables" / "ranking_loss.csv")
    for row, repeats in ((first, losses[0]), (mean, losses.mean(axis=0))):
        assert float(row["SLI (w=50)"]) == pytest.approx(repeats.mean())
        assert float(row["SLI (w=50) (std)"]) == pytest.approx(repeats.std(ddof=1))
    shown = f"{losses[0].mean():.4f} \N{PLUS-MINUS SIGN} {losses[0].std(ddof=1):.4f}"
    assert shown in (drifted.out / "tables" / "ranking_loss.md").read_text("utf-8")
    best = drifted.ranking("ranking_loss").ranks.loc["a"].idxmin()
    assert best == drifted.table("ranking_loss").loc["a"].idxmin()


@pytest.mark.parametrize(
    ("table", "metric"),
    [("recovery", "drop_depth"), ("recovery", "rows_to_recover"), ("rare_labels", "rare_recall")],
)
def test_the_summaries_are_means_of_what_evaluate_gives(drifted, alone, table, metric):
    rows = {row["Learner"]: row for row in read_csv(drifted.out / "tables" / f"{table}.csv")}
    found = float(rows["SLI (w=50)"][metrics.named(metric).title])
    assert found == pytest.approx(figures_of(alone, metric).mean())


def test_the_figures_draw_what_was_measured(drifted, alone, pictures):
    (axes,) = pictures["mean_recovery"].axes
    rows, accuracy = axes.lines[0].get_data()
    curves = [result.recovery.squeeze() for results in alone for result in results]
    assert list(accuracy) == pytest.approx(list((sum(curves) / 4).loc[rows]), abs=1e-6)
    assert len(axes.collections) == 3  # A band for each learner and the control.
    marks = [line.get_xdata()[0] for line in pictures["learning_curves"].axes[0].lines[3:]]
    assert marks == [300, 600]
    (axes,) = pictures["sensitivity"].axes
    assert [tick.get_text() for tick in axes.get_xticklabels()] == ["50", "400"]
    assert list(axes.lines[0].get_ydata()) == pytest.approx(
        list(drifted.table("hamming_score").mean())
    )


@pytest.fixture(scope="module")
def crowded(drifted, tmp_path_factory):
    """Thirteen learners with awkward names, made of the drift study's cells."""
    names = ["meta.AdaptiveRandomForest -s 30 -l (trees.ARFHoeffdingTree -g 50)", "a_b & 5% [x]"]
    names += ["\N{GREEK SMALL LETTER LAMDA}=0.5", *(f"MLSAMPkNN -k {k}" for k in range(10))]
    noise, runs = np.random.default_rng(1), []
    for run in drifted.findings.runs:
        for name in {"SLI (w=50)": names, "Previous": ["Previous"]}.get(run.learner, []):
            summary = {
                k: v and v * noise.uniform(0.5, 1) for k, v in run.outcome["summary"].items()
            }
            data = {"a": STEADY * 2}.get(run.data, run.data)
            runs.append(
                run._replace(data=data, learner=name, outcome=run.outcome | {"summary": summary})
            )
    facts = dict(zip((STEADY * 2, "b"), drifted.findings.facts.values(), strict=True))
    findings = drifted.findings._replace(
        learners=names, grids={}, facts=facts, runs=runs, metrics=["accuracy"]
    )
    return Study(findings, tmp_path_factory.mktemp("crowded"))


def write(study):
    with folder.claimed(study.out):
        report.write(study)


def test_figures_fit_a_column_or_a_page_and_no_text_is_cut_or_covered(crowded, pictures):
    write(crowded)
    kinds = "stacked", "critical_difference_acc", "wilcoxon_holm_acc", "accuracy_", "mean", "lear"
    for name, figure in pictures.items():
        assert figure.get_figwidth() in (style.COLUMN, style.PAGE)
        if name.startswith((*kinds, "sensitivity")):
            boxes = drawn_texts(figure)
            inside = figure.bbox.padded(1)
            assert [
                t for t, box in boxes if not all(inside.contains(*c) for c in box.corners())
            ] == []
            pairs = combinations(boxes, 2)
            assert [(a, b) for (a, one), (b, other) in pairs if one.overlaps(other)] == [], name


def drawn_texts(figure):
    boxes, draw = [], Text.draw

    def note(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text():
            boxes.append((text.get_text(), text.get_window_extent(renderer).padded(-1)))

    with pytest.MonkeyPatch.context() as patch, style.style():
        patch.setattr(Text, "draw", note)
        figure.set_dpi(200)  # At less, hinting widens the text.
        FigureCanvasAgg(figure).draw()
    return boxes


def test_long_names_keep_what_tells_them_apart():
    names = [
        f"meta.AdaptiveRandomForest -s {n} -l (trees.ARFHoeffdingTree -g 50)" for n in (10, 30)
    ]
    assert style.shortened([*names, "kNN"]) == [
        *(f"meta.Adaptiv… -s {n} -l (trees.ARFHo…" for n in (10, 30)),
        "kNN",
    ]


def test_learners_differ_without_colour():
    looks = style.looks([*"abcdefghijklmnop"]).values()
    assert len({(look["marker"], look["linestyle"]) for look in looks}) == len(looks)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_the_tables_compile_with_no_overfull_box(crowded, pictures):
    write(crowded)
    tables = sorted(path.name for path in crowded.out.glob("tables/*.tex"))
    in_a_column = "".join(
        rf"\clearpage\begin{{table}}\input{{tables/{one}}}\end{{table}}" for one in tables
    )
    article = re.sub(r"\\includegraphics.*", "", (crowded.out / "report.tex").read_text("utf-8"))
    article = article.replace(r"\end{document}", in_a_column + r"\end{document}")
    (crowded.out / "all.tex").write_text(article, "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-draftmode", "all.tex"]
    done = subprocess.run(command, cwd=crowded.out, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout
    assert re.findall("Overfull.*|.*too large.*", done.stdout) == []
