"""What the service is timed beside: FastAPI with an empty handler, and River behind FastAPI."""

from collections import defaultdict
from typing import Any

from fastapi import FastAPI, Request, Response
from river import feature_extraction, linear_model, optim

app = FastAPI()
words = feature_extraction.TFIDF()
regressions: dict[str, Any] = defaultdict(lambda: linear_model.LogisticRegression(optim.SGD(1.0)))
waiting: dict[str, str] = {}


@app.post("/models/{name}/predict")
async def nothing(name: str) -> Response:
    return Response(b"{}", media_type="application/json")


@app.post("/models/{name}/batch")
async def river_batch(name: str, request: Request) -> dict[str, Any]:
    return {"answers": [_river_event(event) for event in (await request.json())["events"]]}


def _river_event(event: dict[str, Any]) -> dict[str, Any]:
    if event["op"] == "predict":
        text = waiting[event["id"]] = " ".join(map(str, event["row"].values()))
        x = words.transform_one(text)
        scores = {tag: model.predict_proba_one(x)[True] for tag, model in regressions.items()}
        return {"id": event["id"], "tags": [tag for tag, p in scores.items() if p >= 0.5]}
    text = waiting.pop(event["id"])
    words.learn_one(text)
    x = words.transform_one(text)
    for tag in {*regressions, *event["tags"]}:
        regressions[tag].learn_one(x, tag in event["tags"])
    return {"id": event["id"]}
