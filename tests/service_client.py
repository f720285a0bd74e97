"""A service in a process of its own, and made-up tickets to send it."""

import http.client
import json
import os
import random
import subprocess
import sys
import threading
from itertools import islice
from urllib.parse import quote

TOPICS = {
    "billing": "refund invoice charged payment card",
    "login": "password locked account signin token",
    "speed": "slow timeout lag loading freeze",
    "退款": "退款 发票 支付",
}
FILLER = "please help the my is not again today since thanks".split()  # noqa: SIM905


def tickets(count, seed=1):
    """Events to learn. Each row has a word that no other has."""
    draw, events = random.Random(seed), []
    for number in range(count):
        tags = draw.sample(sorted(TOPICS), draw.choice([1, 1, 2]))
        words = [word for tag in tags for word in draw.sample(TOPICS[tag].split(), 2)]
        words += [*draw.choices(FILLER, k=draw.randint(2, 90)), secret(f"t{number}")]
        row = {"title": " ".join(words), "plan": draw.choice(["free", "pro"]), "age": draw.random()}
        events.append({"id": f"t{number}", "row": row, "tags": tags})
    return events


def secret(id):
    return f"secret{id}x"


class Client:
    def __init__(self, url):
        self.url = url
        self._local = threading.local()

    def send(self, method, path, body=None, headers=()):
        """Returns the status and the answer. A body that is not bytes is sent as JSON."""
        if not hasattr(self._local, "link"):
            self._local.link = http.client.HTTPConnection(self.url.split("//")[1], timeout=300)
        link = self._local.link
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Content-Type": "application/json", **dict(headers)}
        try:
            link.request(method, path, data, headers)
            response = link.getresponse()
        except (BrokenPipeError, ConnectionResetError):  # The server closes idle connections.
            link.close()
            link.request(method, path, data, headers)
            response = link.getresponse()
        text = response.read().decode()
        is_json = response.getheader("Content-Type") == "application/json"
        return response.status, json.loads(text) if is_json and text else text

    def post(self, model, action, body):
        status, answer = self.send("POST", f"/models/{quote(model, safe='')}/{action}", body)
        assert status == 200, answer
        return answer

    def batch(self, model, op, events):
        """``op`` is for the events that have none of their own."""
        events, answers = ({"op": op, **event} for event in events), []
        while some := list(islice(events, 500)):
            answers += self.post(model, "batch", {"events": some})["answers"]
        return answers

    def scores(self, model, rows):
        answers = self.batch(model, "predict", [{"row": row, "threshold": 0} for row in rows])
        return [answer["scores"] for answer in answers]

    def summary(self, model):
        return self.send("GET", f"/models/{quote(model, safe='')}")[1]

    def delete(self, model, id):
        return self.send("DELETE", f"/models/{model}/rows/{quote(id, safe='')}")[0]

    def metric(self, name):
        lines = self.send("GET", "/metrics")[1].splitlines()
        return next(float(line.split()[-1]) for line in lines if line.startswith(name + " "))


class Service(Client):
    def __init__(self, store, *options, **environment):
        command = [sys.executable, "-m", "pymoa_arknn", "serve", "--store", store, "--port", 0]
        self.store = store
        self.process = subprocess.Popen(
            [str(word) for word in (*command, *options)],
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | environment,
        )
        first_line = self.process.stderr.readline()
        assert first_line.startswith("Serving"), first_line + self.process.stderr.read()
        super().__init__(first_line.split()[-1])
        self.log = []
        threading.Thread(target=self.log.extend, args=[self.process.stderr], daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def stored_bytes(self):
        return b"".join(path.read_bytes() for path in self.store.rglob("*") if path.is_file())
