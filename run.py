"""Start Velada from a clone, with nothing but Python.

python run.py [ARGUMENTS]       the `velada` command
python run.py test [ARGUMENTS]  the tests; arguments go to pytest
python run.py lint              ruff, mypy and the import rules
python run.py benchmark         speed, memory and taps, in Chromium
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")


def call(*command: object, cwd: "Path | None" = ROOT, quiet: bool = False) -> int:
    output = subprocess.DEVNULL if quiet else None
    try:
        process = subprocess.Popen([str(part) for part in command], cwd=cwd, stdout=output, stderr=output)
    except OSError:
        return 127
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:  # the child heard it too: let it stop in its own time
            continue


def install(extra: str = "") -> None:
    """Make the environment, once for each state of the lock file and each place of the clone."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("requirements.lock", "pyproject.toml"))
    recipe += (ROOT / ".streamlit" / "config.toml").read_bytes() + bytes(ROOT)
    stamp, wanted = VENV / f"installed-{extra or 'velada'}", hashlib.sha256(recipe).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up Velada. This needs the internet, once, and takes a minute or two.", file=sys.stderr)
    if call(PYTHON, "-m", "pip", "--version", quiet=True) and call(
        sys.executable, "-m", "venv", "--clear", VENV
    ):
        sys.exit("Python could not make an environment. On Debian or Ubuntu, install python3-venv.")
    target = f".[{extra}]" if extra else "."
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if call(*pip, "--constraint", "requirements.lock", "--editable", target):
        sys.exit("The dependencies could not be installed: see above. Run the same command to try again.")
    stamp.write_text(wanted)


def install_browser() -> None:
    def starts() -> bool:
        probe = "import playwright.sync_api as p, tests.browser.harness as h\n"
        return not call(PYTHON, "-c", probe + "with p.sync_playwright() as w: h.launch(w)", quiet=True)

    playwright = (PYTHON, "-m", "playwright")
    ways: list[list[tuple[object, ...]]] = [[(*playwright, "install", "chromium")]]
    if shutil.which("apt-get"):
        root = hasattr(os, "geteuid") and os.geteuid() == 0
        # Debian's build brings its own libraries, where Playwright's may need them added.
        ways.append([(*playwright, "install-deps", "chromium")])
        if root:
            ways.insert(0, [("apt-get", "update", "-qq"), ("apt-get", "install", "-y", "-qq", "chromium")])
    while not starts():
        if not ways:
            sys.exit("The tests need Chromium. Install it, or name its program in VELADA_CHROMIUM.")
        print("Installing Chromium for the tests.", file=sys.stderr)
        for command in ways.pop(0):
            call(*command)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (this file is run by whatever Python is there)
        sys.exit("Velada needs Python 3.11 or newer.")
    task, rest = arguments[:1], arguments[1:]
    if task == ["lint"]:
        install("test,lint")
        checks = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports", "--no-cache"))
        return max(call(BIN / tool, *options) for tool, *options in checks)
    if task in (["test"], ["benchmark"]):
        install("test")
        install_browser()
        return call(PYTHON, "-m", "pytest" if task == ["test"] else "tests.benchmarks.table", *rest)
    install()
    command = [str(PYTHON), "-P", "-m", "dashboard", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # one process, so that whatever stops it stops the server
    return call(*command, cwd=None)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
