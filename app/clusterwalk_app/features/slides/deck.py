"""The job that makes a deck, one slide at a time."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from typing import Protocol

from clusterwalk_app import limits
from clusterwalk_app.features.slides.content import Topic
from clusterwalk_app.features.slides.layout import slides_of, with_footer
from clusterwalk_app.features.slides.slide import Slide
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.job import Job
from clusterwalk_app.text import Message


class Outline(ABC):
    """What a deck is about. `data` and `object_count` are as a `Job` has them."""

    title: str
    data: str
    object_count: int

    @abstractmethod
    def topics(self) -> Iterator[tuple[Topic, float]]:
        """Yield the topics in order, each with the share of the deck that comes before it."""


class Writer(Protocol):
    """Writes slides in one format."""

    @property
    def nbytes(self) -> int: ...

    def add(self, slide: Slide) -> None: ...

    def finish(self, title: str) -> bytes: ...


def slides_in(outline: Outline) -> Iterator[tuple[Slide, float]]:
    slides = ((slide, share) for topic, share in outline.topics() for slide in slides_of(topic))
    for number, (slide, share) in enumerate(slides, 1):
        if number > (most := limits.DECK_SLIDES.value):
            message = Message(
                "This deck would have more than {most} slides. Choose a shorter lesson, or less detail.",
                most=most,
            )
            raise Refusal(message)
        yield with_footer(slide, outline.title, number), share


class Deck(Job):
    """It must be advanced in one language."""

    def __init__(self, outline: Outline, writer: Writer, key: Hashable = None) -> None:
        self.title = outline.title
        self.progress = 0.0  # from 0 to 1
        self.body = b""
        self._nbytes = 0
        super().__init__(key, self._make(outline, writer), outline.data, outline.object_count)

    @property
    def nbytes(self) -> int:
        return self._nbytes

    def check_limits(self) -> None:
        if self.seconds > (most := limits.DECK_SECONDS.value):
            message = Message(
                "These slides take more than {most} seconds to make. Choose a smaller run, or less detail.",
                most=most,
            )
            raise Refusal(message)

    def _make(self, outline: Outline, writer: Writer) -> Iterator[None]:
        for slide, share in slides_in(outline):
            yield
            writer.add(slide)
            self.progress, self._nbytes = share, writer.nbytes
            yield
        self.body, self.progress = writer.finish(outline.title), 1
