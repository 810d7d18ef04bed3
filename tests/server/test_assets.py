import re
from urllib.parse import urljoin

import pytest
from fastapi.testclient import TestClient

from clusterwalk_app.resources import STATIC, TEMPLATES
from clusterwalk_app.server.app import create_app
from clusterwalk_app.site import Site
from clusterwalk_app.web import joining
from tests.support.links import TEN_POINTS_PAGE


def files_of(client, path):
    found = re.findall(r'(?:src|href)="([./]+static/[^"]+\.(?:js|css))"', client.get(path).text)
    return [urljoin(path, address) for address in found]


@pytest.mark.parametrize("path", ["/", TEN_POINTS_PAGE, "/data", "/lessons", "/practice/assign?seed=1"])
def test_a_page_needs_few_files_and_they_hold_all_the_plain_ones_in_order(client, tmp_path, path):
    plain = create_app(Site(data_dir=str(tmp_path), joins_static_files=False))
    parts = [name.split("/", 3)[3] for name in files_of(TestClient(plain, base_url="http://localhost"), path)]
    bodies = [client.get(address).raise_for_status().text for address in files_of(client, path)]
    assert len(bodies) <= 5
    assert "\n".join((STATIC / name).read_text("utf-8") for name in parts if name.endswith(".css")) in bodies
    modules = [name for name in parts if name.startswith("js/") and name != "js/theme.js"]
    defined = re.findall(r'^\$modules\["(.*)"\] \?\?=', "\n".join(bodies), re.MULTILINE)
    assert [name for name in defined if name in modules] == modules


def test_every_module_that_a_template_names_can_be_joined():
    text = "".join(path.read_text("utf-8") for path in TEMPLATES.rglob("*.html"))
    entries = re.findall(r'type="module" src="\{\{ static \}\}(js/(?!site/)[\w/-]+\.js)"', text)
    assert len(entries) > 10
    assert not re.search(r"^(import|export) ", joining.joined_script(entries), re.MULTILINE)


def test_joined_modules_keep_their_own_names_and_run_once(page, tmp_path, monkeypatch):
    sources = {
        "a.js": "const own = 1;\nwindow.runs = (window.runs ?? 0) + 1;\n"
        "export const x = 2;\nexport { own as y };\n",
        "b.js": 'import {\n  x as two,\n  y,\n} from "./a.js";\nimport * as a from "./a.js";\n'
        "const own = await 4;\nwindow.found = [two, y, a.x, own];\n",
    }
    for name, source in sources.items():
        (tmp_path / name).write_text(source)
    monkeypatch.setattr(joining, "STATIC", tmp_path)
    for name in sources:
        page.evaluate(f"async () => {{ {joining.joined_script([name])} }}")
    assert page.evaluate("[runs, found]") == [1, [2, 1, 2, 4]]


@pytest.mark.parametrize("source", ["export let x = 1;", "const here = import.meta.url;", 'import "./a.js";'])
def test_a_module_that_would_behave_differently_is_not_joined(tmp_path, monkeypatch, source):
    (tmp_path / "a.js").write_text(source)
    monkeypatch.setattr(joining, "STATIC", tmp_path)
    with pytest.raises(ValueError, match=r"a\.js"):
        joining.joined_script(["a.js"])


@pytest.mark.parametrize("name", ["joined/", "joined/css/base.css,js/dom.js", "joined/..%2Fpyproject.toml"])
def test_only_our_own_files_of_one_kind_are_joined(client, name):
    assert client.get(f"/static/any/{name}").status_code == 404
