"""What each release stored, and what its links gave, stays as it was. Never edit the folders here."""

import json
import shutil
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from clusterwalk_app.server.app import create_app
from clusterwalk_app.site import Site

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/links.jsonl"))


def test_a_release_is_kept():
    assert RELEASES


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_its_store_and_links_open_unchanged(release, tmp_path):
    shutil.copy(release / "uploads.sqlite3", tmp_path)
    client = TestClient(create_app(Site(data_dir=str(tmp_path))), base_url="http://localhost")
    check_links(client, release)


def check_links(client, release):
    """The client's app must have the release's store."""
    for line in (release / "links.jsonl").read_text(encoding="utf-8").splitlines():
        kept = json.loads(line)
        answer = client.get(f"/api/{kept['link']}")
        if "text" in kept:
            assert answer.text == kept["text"], kept["link"]
        else:
            cost = kept["result"]["cost"] and pytest.approx(kept["result"]["cost"], rel=1e-12)
            assert answer.json() == kept["result"] | {"cost": cost}, kept["link"]
