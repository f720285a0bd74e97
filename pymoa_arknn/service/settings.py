"""What the person who starts a service chooses."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

TOKEN_VARIABLE = "PYMOA_ARKNN_TOKEN"


@dataclass(frozen=True)
class Settings:
    """The learner and the columns apply to new models. A stored model keeps its own."""

    store: Path
    learner: str = "ARkNNPlus"
    columns: Mapping[str, str] = field(default_factory=dict)
    wait_days: float = 30
    idle_seconds: float = 600
    max_models: int = 100_000
    token: str | None = field(default=None, repr=False)

    @property
    def columns_json(self) -> str:
        return json.dumps(dict(self.columns))

    @property
    def wait_millis(self) -> int:
        return round(self.wait_days * 86_400_000)
