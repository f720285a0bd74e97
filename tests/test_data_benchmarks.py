"""Benchmark sets by name, downloaded from a server on the loopback interface."""

import bz2
import gzip
import hashlib
import os
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from pymoa_arknn import InputError
from pymoa_arknn.data import benchmarks, describe

PUBLISHED = (
    b"@relation r\n@attribute a real\n@attribute y {0,1}\n@attribute z {0,1}\n@data\n5,1,1\n"
)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.server.content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    """Serves the only known set, Tiny."""
    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.requests = []

    def publish(content, name):
        server.content = content
        checksum = hashlib.sha256(content).hexdigest()
        origin = benchmarks.Origin("Tiny", "-2", "owner/repo", "c0ffee", f"sets/{name}", checksum)
        monkeypatch.setattr(benchmarks, "origins", lambda: {"tiny": origin})

    server.publish = publish
    publish(PUBLISHED, "tiny.arff")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv(benchmarks.MIRROR_VARIABLE, f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv(benchmarks.CACHE_VARIABLE, str(tmp_path / "cache"))
    monkeypatch.delenv(benchmarks.FOLDER_VARIABLE, raising=False)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    with server:
        yield server
        server.shutdown()


@pytest.mark.parametrize("name", ["tiny.arff", "tiny.arff.bz2"])
def test_a_set_is_downloaded_once(server, name):
    server.publish(bz2.compress(PUBLISHED) if name.endswith("bz2") else PUBLISHED, name)
    assert describe("Tiny")["cardinality"] == describe("tiny")["cardinality"] == 2
    assert server.requests == [f"/owner/repo/c0ffee/sets/{name}"]


def test_a_damaged_download_is_refused_and_not_kept(server, tmp_path):
    server.content = PUBLISHED[:-2]
    with pytest.raises(InputError, match="checksum"):
        describe("Tiny")
    assert not list((tmp_path / "cache").iterdir())


def test_offline_the_message_says_which_file_to_put_where(server, tmp_path):
    server.shutdown()
    server.server_close()
    place = tmp_path / "cache" / "tiny.arff"
    with pytest.raises(InputError, match=r"Get http://127\S+/sets/tiny.arff") as refusal:
        describe("Tiny")
    assert f"save it as {place}" in str(refusal.value)
    place.write_bytes(PUBLISHED)
    assert describe("Tiny")["labels"] == 2


def test_the_data_folder_comes_first(server, tmp_path, monkeypatch):
    monkeypatch.setenv(benchmarks.FOLDER_VARIABLE, str(tmp_path))
    own = PUBLISHED.replace(b"relation r", b"relation 'own: -C -2'")
    for name in ("Tiny", "Other"):
        (tmp_path / f"{name}.arff.gz").write_bytes(gzip.compress(own))
        assert describe(name.upper())["name"] == name
    (tmp_path / "tiny.arff").write_bytes(PUBLISHED)
    assert describe("Tiny")["labels"] == 2
    assert not server.requests


def test_a_table_is_found_in_the_second_data_folder(server, tmp_path, monkeypatch):
    server.publish(b"a,y,z\n.5,0,1\n", "published.csv")
    (tmp_path / "second").mkdir()
    (tmp_path / "second" / "Tiny.csv.gz").write_bytes(gzip.compress(b"a,y,z\n.5,1,1\n.7,1,1\n"))
    monkeypatch.setenv(benchmarks.FOLDER_VARIABLE, f"{tmp_path}{os.pathsep}{tmp_path / 'second'}")
    assert list(describe("tiny")[["rows", "cardinality"]]) == [2, 2]


def test_the_catalogue_agrees_with_the_benchmark_data(shared, monkeypatch):
    monkeypatch.setattr(benchmarks, "_download", None)
    folders = [str(shared / "data" / name) for name in ("meka", "more", "drift")]
    monkeypatch.setenv(benchmarks.FOLDER_VARIABLE, os.pathsep.join(folders))
    for origin in benchmarks.origins().values():
        described = describe(origin.name, limit=1)
        if origin.labels == "class:last":
            assert described["task"] == "single-label"
        else:
            assert described["labels"] == abs(int(origin.labels))
