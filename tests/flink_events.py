"""Events for the Flink job, and the answers that the Python learner gives to them."""

import json
import random
import re
from collections import defaultdict

import pymoa_arknn as pm

TOPICS = {
    "billing": "refund invoice charged card twice payment receipt",
    "bug": "crash error freezes blank screen broken update",
    "login": "password reset locked account email token",
    "café": "crème brûlée déjà 請求 返金",
}


def generated(models, count, seed=1):
    """Tickets with late tags, lessons with their rows, corrections, repeats and deletions."""
    draw, known, events = random.Random(seed), defaultdict(dict), []
    for number in range(count):
        model = f"customer-{draw.randrange(models)}"
        tickets, chance = known[model], draw.random()
        if chance < 0.55 or not tickets:
            tags = draw.sample(list(TOPICS), draw.choice([1, 1, 2]))
            words = " ".join(TOPICS[tag] for tag in [*tags, draw.choice(list(TOPICS))]).split()
            row = {"title": " ".join(draw.choices(words, k=8)), "seats": draw.randrange(50)}
            event = {"op": "predict"} if chance < 0.45 else {"op": "learn", "tags": tags}
            event |= {"id": number, "row": row}
            tickets[number] = tags
        else:
            id = draw.choice(list(tickets)[-10:])
            if chance < 0.97:
                tags = tickets[id] if chance < 0.92 else draw.sample(list(TOPICS), 1)
                event = {"op": "learn", "id": id, "tags": tags}
            else:
                event = {"op": "forget", "id": id}
                del tickets[id]
        events.append({"model": model, **event})
    return events


def expected(events, learner=pm.ARkNNPlus):
    models, rows, answers = defaultdict(learner), {}, []
    for event in events:
        model, key = models[event["model"]], (event["model"], event["id"])
        row = rows[key] = event.get("row", rows.get(key))
        if event["op"] == "predict":
            scores = model.tag_one(row)
            answers.append({"model": key[0], "id": key[1], "tags": list(scores), "scores": scores})
        elif event["op"] == "learn":
            model.learn_one(row, set(event["tags"]), id=event["id"])
        else:
            model.forget(event["id"])
    return answers


def by_model(answers):
    """Only each model's own answers have an order."""
    return sorted(answers, key=lambda answer: answer["model"])


def write(path, events):
    lines = (json.dumps(event, ensure_ascii=False) + "\n" for event in events)
    with path.open("w", encoding="utf-8") as file:
        file.writelines(lines)
    return path


def read(folder):
    """The lines of a sink's folder. Each slot numbers its own files."""
    files = sorted(folder.glob("*.jsonl"), key=lambda file: int(re.split(r"\W", file.stem)[-1]))
    return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
