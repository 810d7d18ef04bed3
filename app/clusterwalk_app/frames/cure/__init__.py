"""The frames of CURE."""

from clusterwalk_app.frames.cure.presenter import CurePresenter

PRESENTER = CurePresenter
