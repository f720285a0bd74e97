"""Checks the Flink job's failover on a real Kafka broker and a Flink cluster, all on loopback.

pip install ".[flink]" confluent-kafka psutil
python -m scripts.flink_cluster [cluster|embedded]

cluster    A job manager and two task managers. One is killed in mid-stream; later the job is
           stopped with a savepoint, and restored by 'flink run' at another parallelism.
embedded   The embedded Flink is killed, then stopped, and each time goes on from its folder.

Either way the topic must end with exactly the Python learner's answers. Logs: build/flink-cluster.
"""

import json
import os
import shutil
import signal
import socket
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from typing import Any
from urllib.request import ProxyHandler, build_opener

import psutil
from confluent_kafka import Consumer, Producer
from confluent_kafka.admin import AdminClient, NewTopic

from pymoa_arknn import _runtime
from pymoa_arknn.flink import jars, launch, settings
from tests import flink_events

from . import gradle

FOLDER = gradle.ROOT / "build" / "flink-cluster"
HOST = "127.0.0.1"
PATIENCE_SECONDS = 150
EVENTS = flink_events.generated(models=20, count=12_000)
COMMAND = [sys.executable, "-m", "pymoa_arknn", "flink"]
OFTEN = "execution.checkpointing.interval=3s"
# These JVMs do little, and share a machine.
LIGHT = ("-Xmx768m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Dlog4j2.level=INFO")


class Processes(ExitStack):
    def start(self, name: str, command: Sequence[object]) -> psutil.Popen:
        log = self.enter_context((FOLDER / f"{name}.log").open("w"))
        process = psutil.Popen([*map(str, command)], stdout=log, stderr=log, cwd=FOLDER)
        self.callback(kill, process)
        return process

    def run(self, name: str, command: Sequence[object]) -> None:
        if self.start(name, command).wait(PATIENCE_SECONDS):
            sys.exit(f"{name} failed; see {FOLDER / name}.log")


def kill(process: psutil.Popen) -> None:
    with suppress(psutil.NoSuchProcess):
        for each in [*process.children(recursive=True), process]:
            each.kill()
    process.wait()


def free_port() -> int:
    with socket.create_server((HOST, 0)) as server:
        return server.getsockname()[1]


def wait_for(what: str, find: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError):
            if found := find():
                print(time.strftime("%X"), what, flush=True)
                return found
        time.sleep(0.5)
    sys.exit(f"Gave up waiting for this: {what}. See {FOLDER}.")


def require_loopback() -> None:
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            for port in process.net_connections():
                if port.status == psutil.CONN_LISTEN and not port.laddr.ip.endswith(HOST):
                    sys.exit(f"{process.name()} listens on {port.laddr}")


class Kafka:
    """A broker, with the clients that send the events and collect the answers."""

    def __init__(self, processes: Processes) -> None:
        port, controller = free_port(), f"{HOST}:{free_port()}"
        address = f"{HOST}:{port}"
        properties = {
            "process.roles": "broker,controller",
            "node.id": 1,
            "listeners": f"PLAINTEXT://{address},CONTROLLER://{controller}",
            "controller.listener.names": "CONTROLLER",
            "controller.quorum.voters": f"1@{controller}",
            "log.dirs": "kafka",
            "auto.create.topics.enable": "false",
            "offsets.topic.num.partitions": 1,
            "offsets.topic.replication.factor": 1,
            "transaction.state.log.num.partitions": 1,
            "transaction.state.log.replication.factor": 1,
            "transaction.state.log.min.isr": 1,
        }
        (FOLDER / "kafka.properties").write_text(lines(properties, "="))
        gradle.run("kafkaBroker")
        logging = [jar for jar in jars.flink() if jar.name.startswith("log4j-slf4j")]
        path = [gradle.ROOT / "build" / "kafka" / "*", *logging]
        tool = launch.java(path, "kafka.tools.StorageTool", *LIGHT)
        processes.run("format", [*tool, "format", "-t", "arknn", "-c", "kafka.properties"])
        processes.start("kafka", [*launch.java(path, "kafka.Kafka", *LIGHT), "kafka.properties"])
        wait_for("the broker listens", lambda: not socket.create_connection((HOST, port)).close())

        client = {"bootstrap.servers": address, "log_level": 3}
        topics = [NewTopic(name, 4) for name in ("events", "answers", "answers-refused")]
        admin = AdminClient(client)
        for made in admin.create_topics(topics).values():
            made.result()
        self.producer = Producer(client | {"enable.idempotence": True, "compression.type": "zstd"})
        self.consumer = Consumer(client | {"group.id": "check", "auto.offset.reset": "earliest"})
        self.consumer.subscribe(["answers", "answers-refused"])
        processes.callback(self.consumer.close)
        processes.callback(delattr, self, "producer")  # It would call the dead broker for ever.
        self.places = ["--events", f"kafka://{address}/events"]
        self.places += ["--output", f"kafka://{address}/answers"]
        self.sent = 0
        self.received: dict[str, list[Any]] = {"answers": [], "answers-refused": []}

    def send(self, count: int) -> None:
        """Sends a thousand events a second, after a message that is no event and an empty one."""
        self.producer.produce("events", b"no JSON")
        self.producer.produce("events", None)
        for event in EVENTS[self.sent : self.sent + count]:
            self.producer.produce("events", json.dumps(event), event["model"])
            time.sleep(0.001)
        self.producer.flush(PATIENCE_SECONDS)
        self.sent += count

    def collect(self, seconds: float = 0.5) -> int:
        """The client reads only what has been committed."""
        for message in self.consumer.consume(100_000, seconds):
            self.received[message.topic()].append(json.loads(message.value()))
        return len(self.received["answers"])

    def await_answers(self) -> None:
        due = sum(event["op"] == "predict" for event in EVENTS[: self.sent])
        wait_for(f"{due:,} answers have come", lambda: self.collect() >= due)
        require_loopback()


def lines(values: Mapping[str, object], between: str) -> str:
    return "".join(f"{key}{between}{value}\n" for key, value in values.items())


def cluster(processes: Processes, kafka: Kafka) -> None:
    port = free_port()
    sizes = {"task.heap": 512, "managed": 384, "framework.heap": 128, "framework.off-heap": 128}
    sizes |= {"task.off-heap": 0, "jvm-metaspace": 256}
    config = settings.LOOPBACK | {
        "rest.port": port,
        "jobmanager.rpc.port": free_port(),
        "web.submit.enable": "false",
        "io.tmp.dirs": FOLDER,
        "heartbeat.interval": "2s",
        "taskmanager.numberOfTaskSlots": 3,
        "taskmanager.load-balance.mode": "SLOTS",
        settings.CHECKPOINTS: settings.uri(FOLDER / "checkpoints"),
        # Flink's own start scripts work these out.
        "taskmanager.cpu.cores": 1,
        **{f"taskmanager.memory.{part}.size": f"{size}m" for part, size in sizes.items()},
        **{
            f"taskmanager.memory.{part}.{bound}": "192m"
            for part in ("network", "jvm-overhead")
            for bound in ("min", "max")
        },
    }
    (FOLDER / "config.yaml").write_text(lines(config, ": "))
    os.environ["FLINK_CONF_DIR"] = str(FOLDER)

    def flink(main_class: str) -> list[str]:
        return launch.java(jars.flink(), f"org.apache.flink.{main_class}", *LIGHT)

    def rest(path: str) -> Any:
        with build_opener(ProxyHandler({})).open(f"http://{HOST}:{port}/{path}", None, 30) as body:
            return json.load(body)

    manager = flink("runtime.entrypoint.StandaloneSessionClusterEntrypoint")
    processes.start("jobmanager", [*manager, "--configDir", FOLDER])
    worker = [*flink("runtime.taskexecutor.TaskManagerRunner"), "--configDir", FOLDER]
    workers = [processes.start(f"taskmanager{number}", worker) for number in (1, 2)]
    wait_for("two task managers are up", lambda: rest("overview")["taskmanagers"] == 2)

    submit = ["--cluster", f"{HOST}:{port}", "--parallelism", 2, "-D", OFTEN]
    processes.run("submit", [*COMMAND, *kafka.places, *submit])
    job = rest("jobs")["jobs"][0]["id"]
    kafka.send(2000)
    kafka.await_answers()
    if [each["freeSlots"] for each in rest("taskmanagers")["taskmanagers"]] != [2, 2]:
        sys.exit("The job does not use both task managers.")

    kafka.send(2000)
    kill(workers[0])
    print(f"killed a task manager, with {kafka.collect():,} answers committed")
    kafka.send(2000)
    wait_for("the job has restarted", lambda: rest(f"jobs/{job}/checkpoints")["counts"]["restored"])
    kafka.await_answers()

    cli = flink("client.cli.CliFrontend")
    kafka.send(2000)
    processes.run("stop", [*cli, "stop", "-p", settings.uri(FOLDER / "savepoints"), job])
    kafka.send(2000)
    (savepoint,) = (FOLDER / "savepoints").iterdir()
    processes.run("write-jar", [*COMMAND, "--write-jar", "job.jar"])
    restore = ["run", "-d", "-p", 3, "-s", savepoint, "-D", OFTEN, "job.jar"]
    processes.run("restore", [*cli, *restore, *kafka.places])
    print("restored the savepoint at parallelism 3")
    kafka.send(2000)


def embedded(processes: Processes, kafka: Kafka) -> None:
    os.environ[_runtime.OPTIONS_VARIABLE] = " ".join(LIGHT)

    def start(parallelism: int) -> psutil.Popen:
        options = ["--checkpoints", "state", "--parallelism", parallelism, "-D", OFTEN]
        job = processes.start(f"embedded{parallelism}", [*COMMAND, *kafka.places, *options])
        kafka.send(2000)
        kafka.await_answers()
        kafka.send(2000)
        return job

    kill(start(2))
    job = start(1)
    job.send_signal(signal.SIGTERM)
    job.wait(PATIENCE_SECONDS)
    if not any((FOLDER / "state").glob("*/savepoint-*/_metadata")):
        sys.exit("The job stopped without a savepoint.")
    start(3)


def main(trial: str = "cluster") -> None:
    run = {"cluster": cluster, "embedded": embedded}.get(trial) or sys.exit(__doc__)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    with Processes() as processes:
        kafka = Kafka(processes)
        run(processes, kafka)
        kafka.await_answers()
        kafka.collect(seconds=8)  # Time for a doubled answer to come.
    answers, refusals = kafka.received.values()
    if flink_events.by_model(answers) != flink_events.by_model(flink_events.expected(EVENTS)):
        sys.exit(f"The {len(answers):,} answers are not the Python learner's.")
    if len(refusals) != 12:
        sys.exit(f"{len(refusals)} messages were refused, of 12 bad ones.")
    print(f"All {len(answers):,} answers came once and in order, and equal the Python learner's.")


if __name__ == "__main__":
    main(*sys.argv[1:])
