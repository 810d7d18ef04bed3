"""Draws a frame's figure as a still picture, for slides, sheets, quizzes and thumbnails."""
