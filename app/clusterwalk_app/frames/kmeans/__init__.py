"""The frames of k-means."""

from clusterwalk_app.frames.kmeans.presenter import KMeansPresenter

PRESENTER = KMeansPresenter
