"""A progress bar on standard error."""

import contextlib
import threading
from collections.abc import Callable, Iterator

_SECONDS_BEFORE_TRANSIENT = 0.5


@contextlib.contextmanager
def progress_bar(
    label: str, *, is_transient: bool = False
) -> Iterator[Callable[[int, int | None], None]]:
    """Gives a function of `(done, total)`. A transient bar is there only while long work runs."""
    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    *columns, time_left = Progress.get_default_columns()
    columns.append(TimeElapsedColumn() if is_transient else time_left)
    console = Console(stderr=True)
    bar = Progress(*columns, console=console, transient=is_transient, redirect_stdout=False)
    task = bar.add_task(label, total=None)
    delay = threading.Timer(_SECONDS_BEFORE_TRANSIENT, bar.start)
    (delay if is_transient else bar).start()
    try:
        yield lambda done, total: bar.update(task, completed=done, total=total)
    finally:
        if is_transient:
            delay.cancel()
            delay.join()
        bar.stop()
