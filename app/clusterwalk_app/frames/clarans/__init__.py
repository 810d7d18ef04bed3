"""CLARANS's frames."""

from clusterwalk_app.frames.clarans.presenter import ClaransPresenter

PRESENTER = ClaransPresenter
