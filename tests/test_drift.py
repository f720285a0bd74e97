"""Known changes of concept: where they come from, and what a run makes of them."""

import pytest

import pymoa_arknn as pm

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
