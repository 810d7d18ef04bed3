"""`clusterwalk site` never destroys what is not its own."""

import pytest

from clusterwalk_app.commands import main
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.static_site.folder import LISTING, SiteFolder


def contents(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != LISTING)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in found}


def test_a_rebuild_replaces_its_own_files_and_leaves_the_others(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / ".git/HEAD").write_text("main")
    SiteFolder(tmp_path).replace_with({"index.html": b"1", "old/deep/a.js": b"1", "lessons/a.html": b"1"})
    (tmp_path / "CNAME").write_text("mine")
    (tmp_path / "lessons/notes.pdf").write_text("mine")
    SiteFolder(tmp_path).replace_with({"index.html": b"2", "new/a.js": b"2"})
    ours = {"index.html": "2", "new/a.js": "2"}
    assert contents(tmp_path) == ours | {".git/HEAD": "main", "CNAME": "mine", "lessons/notes.pdf": "mine"}
    assert not (tmp_path / "old").exists()


def test_a_file_that_stands_in_the_way_stops_the_build_before_any_change(tmp_path):
    SiteFolder(tmp_path).replace_with({"index.html": b"1"})
    (tmp_path / "teach.html").write_text("mine")
    with pytest.raises(Refusal, match=r"teach\.html is not part of"):
        SiteFolder(tmp_path).replace_with({"index.html": b"2", "teach.html": b"2"})
    assert contents(tmp_path) == {"index.html": "1", "teach.html": "mine"}


def test_a_listing_cannot_remove_a_file_outside_the_folder(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "thesis.tex").write_text("mine")
    (tmp_path / "site" / LISTING).write_text(f"../thesis.tex\n{tmp_path}/thesis.tex\n\n")
    SiteFolder(tmp_path / "site").replace_with({"index.html": b"1"})
    assert contents(tmp_path) == {"thesis.tex": "mine", "site/index.html": "1"}


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (["."], "index.html is not part of a clusterwalk site"),
        (["index.html"], "index.html is not part of a clusterwalk site"),
        (["site", "--lessons", "."], "cannot be inside the folder of lessons"),
        (["site", "--lessons", "missing"], "is not a folder"),
    ],
)
def test_the_command_refuses_a_wrong_folder_at_once(tmp_path, monkeypatch, capsys, arguments, sentence):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "index.html").write_text("mine")
    assert main(["site", *arguments]) == 2
    assert sentence in capsys.readouterr().err
    assert contents(tmp_path) == {"index.html": "mine"}
