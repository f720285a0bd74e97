"""Known changes of concept: where they come from, and what a run makes of them."""

import json

import numpy as np
import pandas as pd
import pytest
from conftest import drifting

import pymoa_arknn as pm
from pymoa_arknn.cli import main

STEADY = drifting("-n 1200 -d None -e 0.2")
SEA = "generators.SEAGenerator"


@pytest.mark.parametrize("reader", ["ArffFileStream", "MekaArffFileStream -l class:class"])
@pytest.mark.parametrize(("position", "rows"), [(200, 500), (900, 600)])
def test_moas_drift_stream_of_two_files_ends_with_them(reader, position, rows, tmp_path):
    for name, function in ("a", 1), ("b", 3):
        pm.run_task(f"WriteStreamToARFFFile -s ({SEA} -f {function}) -m 300 -f {tmp_path / name}")
    first, second = (f"({reader} -f {tmp_path / name})" for name in "ab")
    result = pm.evaluate("kNN", f"ConceptDriftStream -s {first} -d {second} -p {position} -w 1")
    assert result.summary["rows"] == pytest.approx(rows, abs=1)


@pytest.mark.parametrize(
    "mixing",
    ["ConceptDriftStream -p 150 -w 60", "RecurrentConceptDriftStream -p 50 -w 20 -x 60 -y 40 -z 2"],
)
def test_moas_drift_streams_keep_their_rows(mixing, tmp_path):
    stream = f"{mixing} -s ({SEA} -i 1) -d ({SEA} -i 2)"
    pm.run_task(f"WriteStreamToARFFFile -s ({stream}) -m 300 -f {tmp_path / 'moa.arff'}")
    theirs, ours = (
        pm.data.load(tmp_path / "moa.arff", "class:class"),
        pm.data.load(stream, limit=300),
    )
    assert ours[0].equals(theirs[0])


def rows_of(drift, source=STEADY):
    """The features and labels of a drift stream, and of its source, as arrays."""
    drifted, plain = pm.data.load(f"moa.streams.drift.{drift} -s ({source})"), pm.data.load(source)
    return [part.to_numpy() for part in (*drifted, *plain)]


def column_order(moved, plain):
    """For each column, the plain one that it equals."""
    return [np.flatnonzero((column == plain.T).all(axis=1)).item() for column in moved.T]


def test_labels_trade_places_at_each_change():
    X, Y, plain_x, plain_y = rows_of("SwapLabels -at 400,800")
    first, second, third = (
        np.array(column_order(Y[part], plain_y[part])) for part in np.split(np.arange(1200), 3)
    )
    assert (plain_x == X).all()
    assert first.tolist() == sorted(second) == sorted(third) == list(range(8))
    assert (first != second).all() and (second != third).all()


def test_a_share_of_the_features_trades_places_and_returns():
    X, Y, plain_x, plain_y = rows_of("PermuteFeatures -every 25% -share 0.5 -recurring")
    orders = [column_order(X[part], plain_x[part]) for part in np.split(np.arange(1200), 4)]
    assert (plain_y == Y).all()
    assert orders[0] == orders[2] == list(range(30))
    assert orders[1] == orders[3]
    assert (np.array(orders[1]) != orders[0]).sum() == 15


def test_a_gradual_change_brings_ever_more_rows_of_the_new_concept():
    X, _, plain_x, _ = rows_of("PermuteFeatures -at 200 -width 800")
    shares = (plain_x != X).any(axis=1).reshape(6, 200).mean(axis=1)
    assert shares[0] == 0 and shares[-1] == 1
    assert shares[1:5] == pytest.approx([0.125, 0.375, 0.625, 0.875], abs=0.1)


def test_each_pair_of_labels_reverses_its_dependence():
    _, Y, _, plain = rows_of("ChangeDependence")
    after, plain_after = Y[600:], plain[600:]
    assert (Y[:600] == plain[:600]).all()
    followers = np.flatnonzero((after != plain_after).any(axis=0))
    assert len(followers) == 4
    for follower in followers:
        changed = after[:, follower] != plain_after[:, follower]
        assert any(
            leads[changed].all()
            and (after[leads, follower] == (plain_after[leads, follower].mean() < 0.5)).all()
            for leads in np.delete(plain_after, followers, axis=1).T.astype(bool)
        )


def test_one_class_and_then_the_other_becomes_rare():
    y = np.arange(3000) % 2
    data = np.arange(6000.0).reshape(-1, 2) % 101, y
    result = pm.evaluate("kNN -w 3000", data, drift="ShiftImbalance -every 1000")
    kept = result.model.window().iloc[:, 3].astype(int).to_numpy()
    shares = [part.mean() for part in np.split(kept, result.drops["row"])]
    assert result.drops["row"].tolist() == pytest.approx([1000, 1550], abs=25)
    assert [shares[0], *sorted(shares[1:])] == pytest.approx([0.5, 1 / 11, 10 / 11], abs=0.04)


def test_the_option_and_the_moa_stream_give_the_same_run():
    stream = pm.evaluate("ARkNN", f"moa.streams.drift.SwapLabels -at 40% -width 90 -s ({STEADY})")
    option = pm.evaluate("ARkNN", pm.data.load(STEADY), drift="swaplabels -at 480 -width 90")
    assert stream.summary["accuracy"] == option.summary["accuracy"]
    assert stream.drops.equals(option.drops)
    assert stream.drops[["row", "width"]].to_numpy().tolist() == [[480, 90]]


def test_drift_comes_after_the_limit_and_the_shuffle():
    drifts = ["SwapLabels", "PermuteFeatures -at 75%"]
    result = pm.evaluate("SLI -w 50", STEADY, limit=800, shuffle=1, drift=drifts)
    assert result.drops["row"].tolist() == [400, 600]
    assert (result.drops["depth"] > 0.1).all()


@pytest.mark.parametrize(
    ("stream", "changes"),
    [
        (drifting("-p 300 -d Gradual -w 100"), [[300, 100], [600, 100], [900, 100]]),
        (drifting("-d None"), []),
        ("ConceptDriftStream -p 300 -w 100 -d (ConceptDriftStream -p 400 -w 1)", None),
    ],
)
def test_generators_report_their_changes(stream, changes):
    found = pm.evaluate(None, stream, limit=1000).drops[["row", "width"]].to_numpy()
    if changes is None:  # The inner stream counts its own rows, which start at about row 300.
        assert found.ravel().tolist() == pytest.approx([250, 100, 700, 0], abs=15)
    else:
        assert found.tolist() == changes


def with_errors(wrong_rows, rows=2000):
    """Data on which Previous is right but for these rows."""
    flips = np.isin(np.arange(rows), wrong_rows).cumsum() % 2
    return np.ones((rows, 2)), np.column_stack([flips, 1 - flips])


def test_the_depth_of_a_drop_and_the_rows_to_recover():
    wrong = [*range(500, 800, 2), *range(1500, 2000)]
    result = pm.evaluate("Previous", with_errors(wrong), changes=[500, 1200, 1500])
    expected = [(500, 0, 1, 0.5, 289, True), (1200, 0, 1, 0, 0, True), (1500, 0, 1, 1, 500, False)]
    assert list(result.drops.itertuples(index=False)) == expected
    means = result.summary[["drop_depth", "rows_to_recover", "recovered"]]
    assert means.tolist() == pytest.approx([0.5, 263, 2 / 3])
    assert result.recovery[[-200, 0, 50, 100]].tolist() == pytest.approx([1, 1, 0.75, 0.5])


def test_a_change_in_the_unscored_prefix_is_marked_but_not_measured():
    result = pm.evaluate("Previous", with_errors(range(500, 520)), changes=[100, 500], unscored=200)
    assert result.drops["depth"].tolist() == pytest.approx([np.nan, 0.2], nan_ok=True)
    assert result.summary["drop_depth"] == pytest.approx(0.2)


def test_the_command_line_reports_and_draws_the_changes(capsys, tmp_path):
    arguments = ["evaluate", "--data", STEADY, "--drift", "SwapLabels -at 500"]
    assert main([*arguments, "--json"]) == 0
    (drop,) = json.loads(capsys.readouterr().out)["drops"]
    assert drop["row"] == 500 and drop["depth"] > 0.2
    assert main(arguments) == 0
    assert f"{drop['depth']:.4f}" in capsys.readouterr().out
    lines = pm.evaluate("ARkNN", STEADY, drift="SwapLabels -at 500").plot().axes[0].lines
    assert [line.get_xdata()[0] for line in lines if line.get_label() == "change"] == [500]


@pytest.mark.parametrize(
    ("drift", "data", "message"),
    [
        ("Swap", STEADY, "there are SwapLabels, PermuteFeatures"),
        ("SwapLabels -at half", STEADY, "-at needs a number of rows or a share"),
        ("SwapLabels -at 5000", STEADY, "after row 5000, but there are only 1200"),
        ("SwapLabels -at 0", STEADY, "at least one row before it"),
        ("SwapLabels -x 1", STEADY, r"takes .*-w \(width\)"),
        ("SwapLabels", (np.eye(4), pd.Series(list("aabb"))), "place it later, or shuffle"),
        ("ChangeDependence", (np.eye(4), pd.Series(list("abab"))), "needs multi-label data"),
    ],
)
def test_a_drift_that_cannot_be_made_says_why(drift, data, message):
    with pytest.raises(pm.InputError, match=message):
        pm.evaluate(None, data, drift=drift)


@pytest.mark.parametrize(
    ("options", "turns"),
    [("", [0] * 12 + [1] * 12), ("-every 600", [0] * 6 + [1] * 6 + [0] * 6 + [1] * 6)],
)
def test_spliced_sources_take_turns(options, turns):
    sources = [STEADY, f"{STEADY} -r 2"]
    spliced = f"moa.streams.drift.Splice -s ({sources[0]}) -d ({sources[1]}) {options}"
    hundreds = [iter(np.split(pm.data.load(source)[0].to_numpy(), 12)) for source in sources]
    expected = np.vstack([next(hundreds[turn]) for turn in turns])
    np.testing.assert_array_equal(pm.data.load(spliced)[0], expected)
    changes = 100 * (1 + np.flatnonzero(np.diff(turns)))
    assert pm.evaluate("SLI", spliced).drops["row"].tolist() == changes.tolist()


def test_a_drift_past_the_limit_is_refused():
    with pytest.raises(pm.InputError, match="only after the limit"):
        pm.evaluate("SLI", STEADY, limit=100, drift="SwapLabels -at 200")


def test_a_learners_alarms_follow_the_change_and_are_drawn():
    result = pm.evaluate("ARkNNPlus", STEADY, drift="SwapLabels -at 800")
    assert 800 < result.alarms[0] < 900
    (marks,) = (line for line in result.plot().axes[0].lines if line.get_label() == "alarm")
    assert list(marks.get_xdata()) == result.alarms
