"""Every limit past which the app refuses a user. The library has none.

`python -m tools.settings_page` writes them into docs/reference/settings.md.
The lower defaults keep a run at the limit to about 15 seconds without a compiler, and about 7 in a
browser, which leaves room for a slower phone.
"""

import os
from dataclasses import KW_ONLY, dataclass

from clusterwalk.fast.jit import HAS_COMPILER
from clusterwalk_app.platforms import IS_STATIC_SITE

MEGABYTE = 2**20


@dataclass(frozen=True)
class Limit:
    name: str
    default: int
    help: str
    _: KW_ONLY
    without_compiler: int | None = None  # the default where numba is not installed
    in_browser: int | None = None  # the default on a static site

    @property
    def default_here(self) -> int:
        if IS_STATIC_SITE:
            return self.in_browser or self.without_compiler or self.default
        return self.default if HAS_COMPILER else self.without_compiler or self.default

    @property
    def is_lowered(self) -> bool:
        """Whether the platform has made the limit lower than usual."""
        return self.value == self.default_here < self.default

    @property
    def variable(self) -> str:
        return f"CLUSTERWALK_{self.name.upper()}"

    @property
    def value(self) -> int:
        # The environment carries an operator's changes to every worker process.
        return int(os.environ.get(self.variable, self.default_here))


FILE_MB = Limit("file_mb", 50, "The size of an uploaded file, in MB", in_browser=10)
FILE_ROWS = Limit("file_rows", 1_000_000, "Rows in a file", in_browser=50_000)
FILE_COLUMNS = Limit("file_columns", 500, "Columns in a file that is not a distance matrix")
MATRIX_OBJECTS = Limit("matrix_objects", 2_000, "Objects in a distance matrix", in_browser=1_000)
STORE_MB = Limit("store_mb", 2_000, "All uploads together, in MB", in_browser=100)
WORKBOOK_SECONDS = Limit("workbook_seconds", 30, "Time to open a workbook")
WORKBOOK_MB = Limit("workbook_mb", 1_000, "Memory to open a workbook, in MB")
LINK_OBJECTS = Limit("link_objects", 250, "Objects that can be drawn or edited, and so travel in a link")
# With the other settings, a link then stays under the 8 kB that proxies allow by default.
LINK_CHARACTERS = Limit("link_characters", 6_000, "Characters that those objects may take in the link")
PAM_OBJECTS = Limit(
    "pam_objects",
    10_000,
    "Objects for PAM, CLARANS, a CLARA sample, and CURE's average and complete linkage",
    without_compiler=5_000,
    in_browser=3_000,
)
HIERARCHICAL_OBJECTS = Limit(
    "hierarchical_objects",
    10_000,
    "Objects for hierarchical clustering",
    without_compiler=4_000,
    in_browser=2_000,
)
CURE_POINTS = Limit(
    "cure_points", 30_000, "Points for CURE, or in its sample", without_compiler=10_000, in_browser=3_000
)
POINTS = Limit(
    "points",
    1_000_000,
    "Points for CLARA, k-means and sampled CURE",
    without_compiler=300_000,
    in_browser=50_000,
)
COUNT = Limit("count", 100, "Each of k, N, samples, restarts, partitions and starts")
KMEANS_ITERATIONS = Limit("kmeans_iterations", 10_000, "The highest `max_iterations` for k-means")
RUN_SECONDS = Limit("run_seconds", 60, "Computing time for one run")
RUN_MB = Limit("run_mb", 250, "Memory for the steps of one run, in MB", in_browser=100)
CACHE_MB = Limit(
    "cache_mb", 600, "Memory in each worker for data sets, runs and frames, in MB", in_browser=200
)
WORKER_MB = Limit(
    "worker_mb", 2_000, "Memory for each worker, in MB; near it, large files and uploads wait their turn"
)
HEAVY_JOBS = Limit(
    "heavy_jobs",
    6,
    "Large runs, analyses and offline files in progress at once in each worker; more get a 503",
)
QUEUED_TASKS = Limit("queued_tasks", 400, "Heavy requests in one of a worker's queues; more get a 503")
EXAM_VARIANTS = Limit("exam_variants", 300, "Variants of an exam")
EXAM_SEED_CHARACTERS = Limit("exam_seed_characters", 60, "Characters in an exam's seed")
# These four keep a problem on the instructor's own data within a page, and within an exam's time.
EXAM_OBJECTS = Limit("exam_objects", 20, "Points on an exam sheet")
EXAM_MATRIX_OBJECTS = Limit("exam_matrix_objects", 12, "Objects in a distance matrix on an exam sheet")
EXAM_COLUMNS = Limit("exam_columns", 5, "Columns on an exam sheet")
EXAM_MEDOIDS = Limit("exam_medoids", 5, "Medoids on an exam sheet")
DECK_SLIDES = Limit("deck_slides", 1_000, "Slides in a deck")
DECK_SECONDS = Limit("deck_seconds", 120, "Computing time for one deck of slides")
CHECK_OBJECTS = Limit("check_objects", 25, "Objects in a run for Check my work")
CHECK_COLUMNS = Limit("check_columns", 10, "Columns in a run for Check my work")
ANSWER_CHARACTERS = Limit("answer_characters", 24, "Characters in a typed answer")
LESSON_TEXT_MB = Limit("lesson_text_mb", 1, "The size of a lesson's plan or text file, in MB")
LESSON_IMAGE_MB = Limit("lesson_image_mb", 5, "The size of an image in a lesson, in MB")
LESSON_DRAG_POINTS = Limit("lesson_drag_points", 40, "Points in a lesson's figure with a point to drag")
LESSON_SAMPLES_POINTS = Limit("lesson_samples_points", 1000, "Points in a lesson's figure of samples")
LESSON_CHOICES = Limit("lesson_choices", 40, "Objects that a lesson's question can offer as answers")
EXPRESSION_CHARACTERS = Limit("expression_characters", 400, "Characters in an expression in a lesson")
EXPRESSION_SIZE = Limit(
    "expression_size", 1_000_000, "Items or characters in the value of such an expression"
)

LIMITS = {limit.name: limit for limit in list(globals().values()) if isinstance(limit, Limit)}
