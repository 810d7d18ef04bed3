"""Draws a frame's figure as a still picture, for slides, sheets, quizzes and thumbnails."""

from clusterwalk_app.frames.still.as_svg import svg
from clusterwalk_app.frames.still.drawing import draw, draw_around

__all__ = ["draw", "draw_around", "svg"]
