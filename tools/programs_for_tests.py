"""Installs the browsers and other programs that the tests use. `python3 start.py test` runs this first.

It installs system packages only as root on Debian or a system like it. Elsewhere it says what is missing.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
# The programs that are not installed for the whole system go here.
PREFIX = ROOT / ".venv" / "programs"
HEADLESS_SHELL = "chromium-headless-shell"
# Each Debian package, with a program that it holds. One that holds no program is looked up by its name.
DEBIAN_PACKAGES = {
    "git": "git",
    "npm": "npm",
    "firefox-esr": "firefox-esr",
    "webkit2gtk-driver": "WebKitWebDriver",
    "xvfb": "Xvfb",
    "poppler-utils": "pdftotext",
    "texlive-latex-base": "pdflatex",
    "texlive-latex-recommended": None,
    "libreoffice-impress": None,
    "fonts-liberation": None,
    "fonts-noto-cjk": None,
}
# Each program, with the tests that skip without it.
NEEDED_FOR = {
    "npm": "accessibility and the static site",
    "geckodriver": "Firefox",
    "WebKitWebDriver": "WebKit",
    "pdflatex": "LaTeX",
    "pdftotext": "PDF files",
    "soffice": "slides",
    "nginx": "hosting behind a proxy",
}


def add_to_path() -> None:
    """Let this process, and those that it starts, find the programs in PREFIX."""
    folders = [PREFIX / "conda/bin", PREFIX / "usr/sbin"]
    os.environ["PATH"] = os.pathsep.join([os.environ["PATH"], *map(str, folders)])


def _succeeds(*command: str | Path, folder: str | Path = ROOT) -> bool:
    settings = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.call(command, cwd=folder, stdout=sys.stderr, env=settings) == 0


def _output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, errors="replace").stdout


def _is_debian_root() -> bool:
    return bool(shutil.which("apt-get")) and os.geteuid() == 0


def _apt_install(*packages: str) -> None:
    # One package that this system does not offer would stop all the others.
    if offered := [package for package in packages if _output("apt-cache", "show", package)]:
        print("Installing", *offered, file=sys.stderr)
        _succeeds("apt-get", "install", "-qq", "--yes", "--no-install-recommends", *offered)


def _is_installed(package: str, program: str | None) -> bool:
    if program:
        return bool(shutil.which(program))
    return _output("dpkg-query", "--show", "--showformat=${db:Status-Status}", package) == "installed"


def _has_chromium() -> bool:
    return bool(os.environ.get("CHROMIUM") or shutil.which(HEADLESS_SHELL) or shutil.which("chromium"))


def install_debian_packages() -> None:
    missing = [package for package, program in DEBIAN_PACKAGES.items() if not _is_installed(package, program)]
    if _is_debian_root() and (missing or not _has_chromium() or not shutil.which("nginx")):
        _succeeds("apt-get", "update", "-qq")
        _apt_install(*missing)
    elif missing:
        print("Some tests need more. Run: sudo apt-get install --no-install-recommends", *missing)


def unpack_nginx() -> None:
    """Unpack Debian's nginx into PREFIX. Installing it would also start a web server on port 80."""
    PREFIX.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        if _succeeds("apt-get", "download", "-qq", "nginx", folder=scratch):
            _succeeds("dpkg-deb", "--extract", next(Path(scratch).glob("*.deb")), PREFIX)


def install_chromium() -> None:
    # Not every system has the shell, and on some the full browser's package is only a stub for a snap.
    for package in (HEADLESS_SHELL, "chromium"):
        if _is_debian_root() and not _has_chromium():
            _apt_install(package)
    libraries = ["--with-deps"] if _is_debian_root() else []
    if not (
        _has_chromium() or _succeeds(sys.executable, "-m", "playwright", "install", *libraries, "chromium")
    ):
        sys.exit("No browser could be installed. Install Chromium, or set CHROMIUM to a browser's path.")


def install_geckodriver() -> None:
    """Debian has no package of Firefox's driver, but conda-forge has."""
    if installer := shutil.which("micromamba") or shutil.which("conda"):
        channel = ["--override-channels", "--channel", "conda-forge"]
        _succeeds(
            installer, "create", "--quiet", "--yes", "--prefix", PREFIX / "conda", *channel, "geckodriver"
        )


def install_node_modules(npm: str) -> None:
    """Install axe, which checks accessibility, and the checks of the JavaScript."""
    lock, record = ROOT / "package-lock.json", ROOT / "node_modules" / ".package-lock.json"
    is_current = record.exists() and record.stat().st_mtime >= lock.stat().st_mtime
    if not (is_current or _succeeds(npm, "ci", "--no-audit", "--no-fund")):
        sys.exit("npm could not install the accessibility checker.")


def main() -> None:
    add_to_path()
    if shutil.which("apt-get"):
        install_debian_packages()
        if not shutil.which("nginx"):
            unpack_nginx()
    install_chromium()
    if not shutil.which("geckodriver"):
        install_geckodriver()
    if npm := shutil.which("npm"):
        install_node_modules(npm)
    for program, tests in NEEDED_FOR.items():
        if not shutil.which(program):
            print(f"{program} is not installed, so the tests of {tests} will skip. See docs/install.md.")


if __name__ == "__main__":
    main()
