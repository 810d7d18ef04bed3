import socket
from types import SimpleNamespace

import psutil
import pytest
import segno
from fastapi.testclient import TestClient

from clusterwalk_app.features.presenting.addresses import room_roots
from clusterwalk_app.server.app import create_app
from clusterwalk_app.site import Site

INTERFACES = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "eth0": "10.9.9.9",
    "usb0": "169.254.3.3",
    "wlan0": "192.168.1.23",
}


@pytest.fixture(autouse=True)
def laptop(monkeypatch):
    """Its cable is unplugged."""
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=a)] for name, a in INTERFACES.items()}
    states = {name: SimpleNamespace(isup=name != "eth0") for name in INTERFACES}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


@pytest.fixture
def invite(tmp_path):
    def ask(site, root="http://127.0.0.1:8000/", path="explore/pam?step=1", **more):
        client = TestClient(create_app(Site(**site, data_dir=str(tmp_path))), base_url="http://localhost")
        return client.get("/api/invitation", params={"root": root, "path": path, **more}).json()

    return ask


def test_the_rooms_network_comes_before_a_containers():
    assert room_roots(Site("0.0.0.0", 8001)) == ["http://192.168.1.23:8001/", "http://172.17.0.1:8001/"]
    assert room_roots(Site("fd00::5")) == ["http://[fd00::5]:8000/"]
    assert room_roots(Site()) == []


def test_a_link_to_an_upload_says_who_can_see_it(invite):
    assert "uploaded table" in invite({}, path=f"analyse/compare?data={'0a' * 16}&a=pam")["html"]
    assert "uploaded table" not in invite({}, path="analyse/compare?data=blobs&a=pam")["html"]


def test_a_closed_server_says_how_to_open_it(invite):
    html = invite({})["html"]
    assert "Only this computer" in html
    assert "--host 0.0.0.0" in html
    assert "<img" not in html


@pytest.mark.parametrize(
    ("site", "asked", "root"),
    [
        ({"host": "0.0.0.0"}, {}, "http://192.168.1.23:8000/"),
        ({"host": "0.0.0.0"}, {"chosen": "http://172.17.0.1:8000/"}, "http://172.17.0.1:8000/"),
        ({"host": "0.0.0.0"}, {"root": "http://laptop.example:8000/"}, "http://laptop.example:8000/"),
        ({"public_url": "https://example.edu/walk"}, {}, "https://example.edu/walk/"),
    ],
)
def test_the_code_leads_where_the_room_can_go(invite, site, asked, root):
    answer = invite(site, **asked)
    code = segno.make_qr(f"{root}explore/pam?step=1", error="l").svg_data_uri(light="#fff", omitsize=True)
    assert answer["root"] == root
    assert code in answer["html"].replace("&#39;", "'")


def test_a_link_too_long_for_a_code_is_still_given_as_text(invite):
    html = invite({"host": "0.0.0.0"}, path="explore/pam?data=<b>" + "x" * 4_000)["html"]
    assert "too long" in html
    assert "data=&lt;b&gt;xxx" in html
