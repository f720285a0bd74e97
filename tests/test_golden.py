"""Predictions and scores against reference outputs, on the public sets and on generated streams."""

import csv
import gzip
from pathlib import Path
from statistics import mean

import pytest
from conftest import SHARED

import pymoa_arknn as pm

METRICS = {"subset": "subset_accuracy", "jaccard": "accuracy", "f1": "f_measure"}
CASES = sorted(SHARED.glob("golden/*/*.txt.gz")) or [Path("absent/absent")]
SMALL_SETS = ["Birds", "Emotions", "Enron", "Flags", "Medical", "Scene", "Water-Quality", "Yeast"]

# As release 0.2.0 predicted: a row's labels, or its class, between bars.
with Path(__file__).with_name("golden_generated.tsv").open() as lines:
    GENERATED = list(csv.DictReader(lines, delimiter="\t"))


@pytest.mark.parametrize("case", GENERATED, ids=lambda case: case["learner"])
def test_predictions_on_generated_streams_match(case, tmp_path):
    written = tmp_path / "predictions"
    pm.evaluate(case["learner"], case["stream"], limit=600, predictions=written)

    assert written.read_text().splitlines() == case["predictions"].split("|")


def reference_scores(shared, learner, data):
    for table in shared.glob("golden/*.tsv"):
        with table.open() as lines:
            for row in csv.DictReader(lines, delimiter="\t"):
                if (row["set"], row.get("learner")) == (data, learner):
                    return {ours: float(row[theirs]) for theirs, ours in METRICS.items()}
    raise LookupError(f"no reference scores for {learner} on {data}")


@pytest.mark.parametrize("golden", CASES, ids=lambda p: f"{p.parent.name}-{p.name.split('.')[0]}")
def test_predictions_match(golden, shared, tmp_path):
    learner, data = golden.parent.name, golden.name.split(".")[0]
    source, written = shared / "data" / "meka" / f"{data}.arff.gz", tmp_path / "predictions"
    summary = pm.evaluate(learner, source, limit=30_000, predictions=written).summary

    expected = gzip.decompress(golden.read_bytes()).decode().splitlines()
    assert written.read_text().splitlines() == expected
    scores = reference_scores(shared, learner, data)
    assert summary[list(scores)].to_dict() == pytest.approx(scores, abs=1e-4)


@pytest.mark.parametrize("data", SMALL_SETS)
@pytest.mark.parametrize("learner", ["MLSAMkNN", "AESAKNNS"])
def test_the_mean_of_three_seeds_matches(learner, data, shared):
    source = shared / "data" / "meka" / f"{data}.arff.gz"
    runs = [pm.evaluate(f"{learner} -r {seed}", source).summary for seed in (1, 2, 3)]

    scores = reference_scores(shared, learner, data)
    means = {metric: mean(run[metric] for run in runs) for metric in scores}
    assert means == pytest.approx(scores, abs=1e-4)
