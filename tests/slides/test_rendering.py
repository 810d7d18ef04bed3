"""Decks as other programs see them: a validator, and LibreOffice."""

import shutil
import subprocess

import pytest
from openxml_audit import OpenXmlValidator
from pptx import Presentation

from tests.support.slides import misplaced_text

pytestmark = pytest.mark.slow
DECKS = {
    "ten": "pam.pptx?depth=steps&answers=hidden&lang=pt",
    "nine": "cure.pptx?depth=steps",
    "route": "lessons/route-chinese.pptx?lang=zh",
}


@pytest.fixture(scope="module")
def files(client, tmp_path_factory):
    folder = tmp_path_factory.mktemp("decks")
    for name, path in DECKS.items():
        (folder / f"{name}.pptx").write_bytes(client.get(f"/slides/{path}").content)
    return sorted(folder.iterdir())


def test_the_files_are_valid(files):
    for file in files:
        assert OpenXmlValidator().validate(file).errors == []


@pytest.mark.skipif(not shutil.which("soffice") or not shutil.which("pdftotext"), reason="needs LibreOffice")
def test_libreoffice_keeps_all_text_in_its_box(files, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", tmp_path, *files]
    subprocess.run(command, check=True, capture_output=True, timeout=600)
    for file in files:
        assert misplaced_text(Presentation(file), tmp_path / f"{file.stem}.pdf") == []
