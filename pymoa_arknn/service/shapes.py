"""The bodies of requests and answers, for the OpenAPI document. Java reads and checks them."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Id = str | int
Row = dict[str, Any]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Predict(_Request):
    id: Id | None = Field(None, description="With an id, the row is kept until its tags arrive.")
    row: Row = Field(examples=[{"title": "Refund please", "plan": "pro", "age": 3}])
    top: int | None = Field(None, ge=1, description="At most this many tags.")
    threshold: float | None = Field(None, ge=0, le=1, description="The least probability of a tag.")


class Learn(_Request):
    id: Id
    tags: list[str] = Field(description="All of the row's true tags.", examples=[["billing"]])
    row: Row | None = Field(None, description="Needed unless this id was predicted or learned.")


class PredictEvent(Predict):
    op: Literal["predict"]


class LearnEvent(Learn):
    op: Literal["learn"]


class Batch(_Request):
    events: list[PredictEvent | LearnEvent]


class Prediction(BaseModel):
    id: Id | None
    tags: list[str] = Field(description="The likeliest first.")
    scores: dict[str, float] = Field(description="The probability of each of those tags.")


class Learned(BaseModel):
    id: Id
    changed: bool = Field(description="False if the model already had this row with these tags.")


class Refused(BaseModel):
    error: str


class RefusedEvent(Refused):
    status: int


class Answers(BaseModel):
    answers: list[Prediction | Learned | RefusedEvent] = Field(description="One for each event.")


class ModelSummary(BaseModel):
    name: str
    learner: str
    rows_learned: int = Field(description="Distinct ids.")
    rows_corrected: int = Field(description="Predicted rows whose true tags have arrived.")
    accuracy: float | None = Field(description="Running Jaccard accuracy on those rows.")
    alarms: int = Field(description="Times that the model has noticed drift.")


def request_body(shape: type[BaseModel]) -> dict[str, Any]:
    """The part of an operation that FastAPI would derive if it parsed the body itself."""
    schema = shape.model_json_schema(ref_template="#/components/schemas/{model}")
    schema.pop("$defs", None)
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


def event_schemas() -> dict[str, Any]:
    """The components that the body of a batch refers to."""
    return dict(Batch.model_json_schema()["$defs"])
