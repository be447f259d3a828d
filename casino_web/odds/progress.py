"""Long work reports how far it has got, and a page or a terminal may listen."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Progress(NamedTuple):
    #: Such as "Dealing rounds". Work may have several stages, each of which goes from 0 to 1.
    stage: str
    share: float


Listener = Callable[[Progress], None]
listener: ContextVar[Listener] = ContextVar("listener", default=lambda progress: None)


@contextmanager
def reported_to(listen: Listener) -> Iterator[None]:
    token = listener.set(listen)
    try:
        yield
    finally:
        listener.reset(token)


def report(stage: str, share: float) -> None:
    listener.get()(Progress(stage, share))


def tracked(stage: str, steps: Collection[T]) -> Iterator[T]:
    """Yield the steps of a stage, with a report before each and after the last."""
    for done, step in enumerate(steps):
        report(stage, done / len(steps))
        yield step
    report(stage, 1)
