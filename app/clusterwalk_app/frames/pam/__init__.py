"""PAM's frames. CLARA and CLARANS draw on them too."""

from clusterwalk_app.frames.pam.presenter import PamPresenter

PRESENTER = PamPresenter
