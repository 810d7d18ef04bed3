"""Checks that the installed command has all its files. It uses only the standard library.

Any arguments go to `clusterwalk serve`.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

COMMAND = str(Path(sys.executable).absolute().with_name("clusterwalk"))
DEMO = "data=ten-points&k=2&metric=manhattan&medoids=X2,X8"


def read(url):
    with urlopen(url, timeout=120) as response:
        return response.read()


printed = subprocess.check_output([COMMAND, "run", "pam", "ten-points", "--json"])
assert json.loads(printed)["cost"] == 18

serve = [COMMAND, "serve", "--no-browser", "--port", "0", "--data-dir", "uploads", *sys.argv[1:]]
with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
    try:
        site = re.search(r"http://\S+", server.stdout.readline())[0]
        for path in ["", f"explore/pam?{DEMO}", "lessons", "practice?lang=pt", "data", "teach", "manual"]:
            assets = re.findall(r'(?:src|href)="([^"]*static/[^"]+)"', read(site + path).decode())
            assert assets, path
            assert all(read(urljoin(site + path, asset)) for asset in assets)
        assert json.loads(read(f"{site}labs/pam.ipynb"))["cells"]
        assert b"Ten points" not in read(f"{site}explore/pam?{DEMO}&lang=pt")
        assert "18" in json.loads(read(f"{site}api/pam/frame?{DEMO}&step=last"))["narration"]
        assert (
            len(json.loads(read(f"{site}api/pam/result?data=blobs&k=3"))["medoids"]) == 3
        )  # It runs kernels.
    finally:
        server.terminate()
print("The installed command works.")
