"""MOA's own tasks, run in this process."""

from typing import TYPE_CHECKING

from . import _bridge, _jvm

if TYPE_CHECKING:
    import pandas as pd

_POLL_MILLIS = 100


def run_task(command: str) -> "pd.DataFrame | str":
    """Run a MOA task, such as ``"EvaluatePrequentialMultiLabel -l multilabel.ARkNN -s ..."``.

    Returns its learning curve under MOA's column names or, if it has none, its result as text.
    """
    import pandas as pd

    task = finished_task(command)
    table = task.table()
    if table is None:
        return str(task.result())
    columns = [str(name) for name in table.getMeasurementNames()]
    return pd.DataFrame([list(memoryview(row)) for row in table.getData()], columns=columns)


def finished_task(command: str) -> _bridge.MoaTask:
    """A task that has ended without failing. Ctrl-C cancels it."""
    with _jvm.translating():
        task = _bridge.moa_task(command)
        try:
            while task.waitFor(_POLL_MILLIS):
                pass
        except KeyboardInterrupt:
            task.cancel()
            raise
        task.result()
    return task
