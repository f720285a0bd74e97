"""kNN behind each projection, against independent versions and the expected accuracies."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.decomposition import PCA
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

import pymoa_arknn as pm

RBF = "generators.RandomRBFGenerator -a 200 -c 10"
LEARNERS = ["kNN", "CSkNN", "CSkNN -p Sign", "CSBkNN", "HTkNN", "PCAkNN"]


def classed(rows, width, density=1.0):
    """Noisy rows of two classes, whose columns differ in spread."""
    random = np.random.default_rng(width)
    x = random.normal(size=(rows, width)) * np.linspace(3, 1, width) + 2
    x *= random.random(x.shape) < density
    return x, (x[:, :4].sum(axis=1) + random.normal(size=rows) > 8 * density).astype(int)


@pytest.fixture
def predictions(tmp_path):
    """A learner's class for each row from the second."""

    def run(learner, x, y):
        frame = pd.DataFrame(x).add_prefix("x").assign(y=pd.Categorical(np.array(["a", "b"])[y]))
        pm.evaluate(learner, frame, labels="class:y", predictions=tmp_path / "classes")
        return [int(line) for line in (tmp_path / "classes").read_text().split()]

    return run


def plain_vote(window, classes, z, k):
    span = np.ptp(window, axis=0)
    distances = (((window - z)[:, span > 0] / span[span > 0]) ** 2).sum(axis=1)
    voters = distances <= np.sort(distances)[:k][-1] * (1 + 1e-9)
    return np.bincount(classes[voters]).argmax()


def plain_pca_knn(x, y, k, limit, dimensions, batch):
    axes, scatters, mean = np.zeros((0, x.shape[1])), np.zeros(0), np.zeros(x.shape[1])
    window, effective, absorbed, answers = np.zeros((0, 0)), 0, 0, []
    for i, row in enumerate(x):
        z = axes @ (row - mean)
        if i:
            answers.append(plain_vote(window, y[i - len(window) : i], z, k))
        window = np.vstack([window, z])[-limit:]
        pending = x[absorbed : i + 1]
        count = len(pending)
        if count < min(batch, max(1, absorbed)):
            continue
        if effective > limit:
            scatters, effective = scatters * limit / effective, limit
        centre = pending.mean(axis=0)
        drift = np.sqrt(effective * count / (effective + count)) * (centre - mean)
        stack = np.vstack([np.sqrt(scatters)[:, None] * axes, pending - centre, drift])
        _, singular, new_axes = np.linalg.svd(stack, full_matrices=False)
        rank = min(dimensions, (singular**2 > max(1e-10 * singular[0] ** 2, 1e-24)).sum())
        new_axes, scatters = new_axes[:rank], singular[:rank] ** 2
        new_mean = mean + (centre - mean) * count / (effective + count)
        window = (window @ axes + mean - new_mean) @ new_axes.T
        window[-count:] = ((pending - new_mean) @ new_axes.T)[-limit:]
        axes, mean, effective, absorbed = new_axes, new_mean, effective + count, i + 1
    return answers


def test_knn_agrees_with_scikit_learn(predictions):
    x, y = classed(150, 6)
    oracle = make_pipeline(MinMaxScaler(), KNeighborsClassifier(3))
    expected = [
        oracle.fit(x[i - 30 : i], y[i - 30 : i]).predict(x[[i]])[0] for i in range(30, len(x))
    ]
    assert predictions("kNN -k 3 -w 30", x, y)[29:] == expected


def test_pca_that_keeps_every_axis_agrees_with_scikit_learn(predictions):
    x, y = classed(120, 5)
    oracle = make_pipeline(PCA(), MinMaxScaler(), KNeighborsClassifier(3))
    expected = [oracle.fit(x[:i], y[:i]).predict(x[[i]])[0] for i in range(10, len(x))]
    assert predictions("PCAkNN -k 3 -b 1", x, y)[9:] == expected


@pytest.mark.parametrize(
    ("width", "density", "limit", "batch"),
    [(6, 1, 40, 10), (50, 1, 40, 10), (90, 0.15, 40, 7), (30, 1, 8, 20)],
)
def test_pca_follows_its_plain_version(predictions, width, density, limit, batch):
    x, y = classed(300, width, density)
    found = predictions(f"PCAkNN -k 3 -w {limit} -d 4 -b {batch}", x, y)
    assert found == plain_pca_knn(x, y, 3, limit, 4, batch)


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_row_too_large_to_square_changes_no_other_answer(predictions, learner):
    x, y = classed(60, 6)
    with_huge = predictions(learner, np.insert(x, 59, 1e150, axis=0), np.insert(y, 59, 1))
    del with_huge[58]
    assert with_huge == predictions(learner, x, y)


def test_the_authors_options_are_accepted_and_the_seed_counts(predictions):
    x, y = classed(200, 20)
    plain = predictions("CSkNN -d 3", x, y)
    assert predictions("lazy.CS_kNN -d 3 -f 7 -n KDTree -r 1", x, y) == plain
    assert predictions("CSkNN -d 3 -r 2", x, y) != plain


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("CNAE", [73.33, 68.15, 69.17, 80.93, 68.70, 74.54]),
        ("Enron", [96.18, 96.06, 95.89, 96.06, 96.00, 95.59]),
    ],
)
def test_accuracy_on_the_benchmark_sets(shared, data, expected):
    path = shared / "data" / "single" / f"{data}.arff.gz"
    results = [pm.evaluate(learner, path).summary for learner in LEARNERS]
    assert [100 * result["accuracy"] for result in results] == pytest.approx(expected, abs=0.1)
    assert results[1]["model_bytes"] < 1e6


@pytest.mark.parametrize(
    ("stream", "expected"),
    [
        ("generators.TextGenerator -a 500", [79.55, 81.51, 77.41, 82.87, 81.45, 80.82]),
        (RBF, [98.06, 98.19, 98.23, 99.18, 98.13, 98.26]),
    ],
)
def test_accuracy_on_the_generated_streams(stream, expected):
    found = [pm.evaluate(learner, stream, limit=10_000).summary["accuracy"] for learner in LEARNERS]
    assert [100 * accuracy for accuracy in found] == pytest.approx(expected, abs=0.1)


@pytest.mark.parametrize("width", [100, 40_000])
def test_the_sign_model_is_small_at_any_width(width):
    x = sparse.random_array((1200, width), density=20 / width, rng=np.random.default_rng(1))
    y = np.array(["a", "b"] * 600)
    assert pm.evaluate("CSkNN -p Sign", (x.tocsr(), y)).summary["model_bytes"] < 500_000


def test_a_matrix_past_the_limit_is_refused():
    with pytest.raises(pm.InputError, match="use -p Sign"):
        pm.evaluate("CSkNN -d 10000", "generators.RandomRBFGenerator -a 20000 -n 2", limit=1)


@pytest.fixture(scope="module")
def tagged():
    """Wide rows around eight centres, each with its labelset."""
    random = np.random.default_rng(4)
    centre = random.integers(8, size=800)
    x = random.normal(size=(8, 150))[centre] + 0.5 * random.normal(size=(800, 150))
    return x, (centre[:, None] >> np.arange(3)) & 1


@pytest.mark.parametrize("projection", ["Gaussian", "Sign", "Hashing", "PCA"])
@pytest.mark.parametrize(
    "base", ["ARkNN -k 5", "multitarget.BasicMultiLabelClassifier -l (lazy.kNN -k 3 -w 100)"]
)
def test_any_multi_label_learner_learns_behind_any_projection(tagged, projection, base):
    result = pm.evaluate(f"Compressed -d 12 -p {projection} -l ({base})", tagged)
    assert result.summary["subset_accuracy"] > 0.9


@pytest.mark.parametrize("projection", ["Sign", "PCA"])
def test_unit_length_ignores_the_size_of_a_row(tagged, projection):
    x, y = tagged
    stretched = x * 2.0 ** np.random.default_rng(1).integers(-8, 8, size=(len(x), 1))

    def score(flag, rows):
        return pm.evaluate(f"Compressed -p {projection} {flag}", (rows, y)).summary["accuracy"]

    assert score("-u", stretched) == score("-u", x) > score("", stretched)


def test_compression_shrinks_the_model(tagged):
    plain = pm.evaluate("ARkNN", tagged).summary["model_bytes"]
    assert pm.evaluate("Compressed -d 12 -p Sign", tagged).summary["model_bytes"] < plain / 4


@pytest.mark.parametrize(
    ("learner", "cause"),
    [("Compressed -l kNN", "is no MultiLabelClassifier"), ("CSBkNN -l ARkNN", "single-label")],
)
def test_an_inner_learner_of_the_wrong_kind_is_refused(learner, cause):
    with pytest.raises(pm.InputError, match=cause):
        pm.evaluate(learner, RBF, limit=1)
