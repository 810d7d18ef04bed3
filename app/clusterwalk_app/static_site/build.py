"""Puts the static site's files together."""

import hashlib
import json
import os
import posixpath
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from clusterwalk_app.platforms import STATIC_SITE_VARIABLE
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.resources import STATIC
from clusterwalk_app.server.assets import static_version
from clusterwalk_app.site import Site
from clusterwalk_app.static_site import premade
from clusterwalk_app.static_site.contents import files_in
from clusterwalk_app.static_site.entry_page import entry_page, moved_to
from clusterwalk_app.static_site.runtime import write_runtime
from clusterwalk_app.text import Message
from clusterwalk_app.text.languages import LANGUAGES

_TYPE_CHECKS = (".d.ts", "tsconfig.json")
_SERVICE_WORKER_PARTS = ("files.js", "premade.js", "relay.js", "main.js")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _premake(folder: Path, site: Site) -> premade.Outline:
    done = subprocess.run(
        [sys.executable, "-P", "-X", "utf8", "-m", premade.__name__, str(folder)],
        env={**os.environ, **site.as_environment(), STATIC_SITE_VARIABLE: "1"},
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )
    if done.returncode == premade.REFUSED:
        raise Refusal(
            Message("No site was written, since a page has a mistake. {cause}", cause=done.stdout.strip())
        )
    done.check_returncode()
    outline: premade.Outline = json.loads(folder.with_suffix(".json").read_text())
    return outline


def _service_worker(
    files: dict[str, bytes], outline: premade.Outline, static: str, page: str, plotly: str
) -> bytes:
    digests = {name: _digest(content) for name, content in files.items()}
    described = {
        "python": f"{static}js/site/python-worker/main.js?build={_digest(json.dumps(digests).encode())}",
        "static": static,
        "files": digests,
        "compressed": {f"{static}plotly.min.js": plotly},
        "premade": outline["premade"],
        "languages": list(LANGUAGES),
        "sections": sorted({address.partition("/")[0] for address in outline["addresses"]}),
        "entryPage": page,
    }
    parts = [(STATIC / "js/site/service-worker" / name).read_bytes() for name in _SERVICE_WORKER_PARTS]
    return b"\n".join([f"const SITE = {json.dumps(described)};\n".encode(), *parts])


def site_files(lessons_dir: Path | None, homework_answers: bool) -> dict[str, bytes]:
    """Return the site's files by their paths. The service worker is last, as it announces all the others."""
    site = Site(lessons_dir=str(lessons_dir or ""), homework_answers=homework_answers)
    static = f"static/{static_version()}/"
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "site")
        runtime = write_runtime(folder / "runtime", lessons_dir, homework_answers=homework_answers)
        outline = _premake(folder, replace(site, data_dir=str(Path(scratch, "data"))))
        files = files_in(folder, "")
    scripts_and_styles = files_in(STATIC, static, skipped=["service-worker"])
    files |= {
        name: content for name, content in scripts_and_styles.items() if not name.endswith(_TYPE_CHECKS)
    }
    start = {"manifest": runtime.manifest, "choices": {"homework_answers": homework_answers}}
    files["runtime/start.json"] = json.dumps(start).encode()
    page = entry_page(static, outline["policy"])
    worker = _service_worker(files, outline, static, page, f"runtime/{runtime.plotly.name}")
    for address in outline["addresses"]:
        files[posixpath.join(address, "index.html")] = moved_to(address, page).encode()
    # GitHub Pages would otherwise run its own site generator over the folder.
    return files | {".nojekyll": b"", "service-worker.js": worker}
