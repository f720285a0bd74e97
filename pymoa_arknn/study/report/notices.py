"""What a reader must know before trusting a study's summary."""

from ..grid import CONTROL
from ..results import Study
from ..ties import differences
from .document import Text
from .scores import count


def of(study: Study) -> list[Text]:
    return [*_control_wins(study), *_unlike_setups(study)]


def _unlike_setups(study: Study) -> list[Text]:
    setups = study.environments.reindex(columns=["pymoa_arknn", "Java", "System", "Processor"])
    mixed = [
        f"{name} ({'; '.join(seen.unique())})"
        for name, seen in setups.items()
        if seen.nunique() > 1
    ]
    if not mixed:
        return []
    text = (
        f"The cells differ in {' and '.join(mixed)}, so their times and RAM-hours cannot be "
        "compared. For those, run the study on one setup, in a new folder."
    )
    return [Text(text, "The times come from unlike setups")]


def _control_wins(study: Study) -> list[Text]:
    learners = [learner for learner in study.learners if learner != CONTROL]
    best, control = study.table("accuracy", learners).max(axis=1), study.control()
    wins = [
        f"{name} ({control[name]:.3f} against {best[name]:.3f})"
        for name in control.index[differences(control.to_numpy(), best.to_numpy()) > 0]
    ]
    if not wins:
        return []
    advice = (
        "The rows were shuffled, so no learner has found much in the features there."
        if study.findings.runs[0].shuffle is not None
        else "Rows with the same labels probably come together there, so a score says more about "
        "their order than about the learner. Compare again with --shuffle."
    )
    text = (
        "Repeating the previous row's labels is more accurate than every learner on "
        f"{', '.join(wins)}. {advice}"
    )
    return [Text(text, f"The control wins on {count(len(wins), 'data set')}")]
