"""Whatever goes wrong, the user gets a sentence and the operator gets no traceback."""

import errno
import sqlite3
import tempfile
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from clusterwalk_app.server.app import create_app
from clusterwalk_app.site import Site

FILE = {"file": ("points.csv", b"x,y\n1,2\n3,5\n4.0,9\n")}


def fresh_client(folder):
    app = create_app(Site(data_dir=str(folder)))
    return TestClient(app, base_url="http://localhost", raise_server_exceptions=False)


def test_an_upload_on_a_full_disk_is_refused_in_a_sentence(client, monkeypatch):
    def no_space(_file):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", no_space)
    response = client.post("/api/datasets", files={"file": ("big.csv", b"1,2\n" * 600_000)})
    assert response.status_code == 503
    assert "no room for another upload" in response.json()["detail"]


@pytest.mark.parametrize("states_its_length", [True, False])
def test_a_body_far_past_the_limit_is_refused_in_a_sentence(tmp_path, monkeypatch, states_its_length):
    monkeypatch.setenv("CLUSTERWALK_FILE_MB", "1")
    body = (
        b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n' + b"1,2\n" * 900_000
    )
    response = fresh_client(tmp_path).post(
        "/api/datasets",
        content=body if states_its_length else iter([body]),
        headers={"content-type": "multipart/form-data; boundary=b"},
    )
    assert response.status_code == 413
    assert "larger than 1 MB" in response.json()["detail"]


def damaged_upload(folder, statement):
    uploaded = fresh_client(folder).post("/api/datasets", files=FILE).json()
    with closing(sqlite3.connect(folder / "uploads.sqlite3", isolation_level=None)) as database:
        database.execute(statement)
    client = fresh_client(folder)
    client.cookies["upload_secret"] = uploaded["secret"]
    return client, f"data={uploaded['id']}&k=1"


@pytest.mark.parametrize(
    "damage", ["description = x'7b22'", "description = 'text'", "numbers = x'00'", "numbers = zeroblob(48)"]
)
def test_a_damaged_table_is_refused_until_it_is_uploaded_again(tmp_path, damage):
    client, link = damaged_upload(tmp_path, f"UPDATE uploads SET {damage}")
    for path in ("/api/pam/result", "/explore/pam"):
        response = client.get(f"{path}?{link}")
        assert response.status_code == 404
        assert "upload the same file again" in response.text
    assert client.post("/api/datasets", files=FILE).status_code == 201
    assert client.get(f"/api/pam/result?{link}").json()["medoids"] == ["2"]


def test_a_table_opens_without_its_damaged_remarks(tmp_path):
    client, link = damaged_upload(tmp_path, "UPDATE uploaders SET remarks = x'5b', spellings = x'01'")
    assert client.get(f"/explore/pam?{link}").status_code == 200


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [(KeyError, 500, "Something went wrong"), (MemoryError, 503, "out of memory")],
)
def test_an_unforeseen_error_is_a_sentence(tmp_path, monkeypatch, error, status, words):
    def fail(*_arguments):
        raise error

    monkeypatch.setattr("clusterwalk_app.runs.engine.prepare", fail)
    client = fresh_client(tmp_path)
    assert words in client.get("/api/pam/result?data=ten-points").json()["detail"]
    response = client.get("/explore/pam?data=ten-points")
    assert (response.status_code, words in response.text, "<nav" in response.text) == (status, True, True)
