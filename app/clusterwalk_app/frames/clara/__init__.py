"""CLARA's frames."""

from clusterwalk_app.frames.clara.presenter import ClaraPresenter

PRESENTER = ClaraPresenter
