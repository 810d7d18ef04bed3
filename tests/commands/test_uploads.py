from clusterwalk_app.commands import main
from clusterwalk_app.data.reading import read_dataset
from clusterwalk_app.data.store import Store


def test_the_operator_lists_and_removes_uploads(tmp_path, capsys):
    store, folder = Store(tmp_path), ["--data-dir", str(tmp_path)]
    first, second = (store.add(read_dataset(text, "a\x1b[2J.csv")) for text in (b"1,2\n3,4", b"5,6\n7,8"))
    assert main(["uploads", "list", *folder]) == 0
    listing = capsys.readouterr().out
    assert first in listing and second in listing and "a?[2J.csv" in listing

    assert main(["uploads", "remove", first, "nonsense", *folder]) == 2
    assert "nothing was removed" in capsys.readouterr().err
    assert main(["uploads", *folder, "remove", first]) == 0
    assert [upload.id for upload in store.uploads()] == [second]


def test_run_takes_the_readers_switches_and_prints_its_notices(tmp_path, capsys):
    path = tmp_path / "table.csv"
    path.write_text("Title\nid;a;b\n1;0,5;100\n2;2;900\n")
    assert main(["run", "pam", str(path), "--k", "1", "--roles", "b=ignored", "--json"]) == 0
    printed = capsys.readouterr()
    assert '"cost":1.5' in printed.out.replace(" ", "")
    assert "“Title”" in printed.err
