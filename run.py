"""Start Velada from a clone, with nothing but Python.

python run.py [ARGUMENTS]        the `velada` command
python run.py quick [ARGUMENTS]  the fast tests, which need no browser; arguments go to pytest
python run.py test [ARGUMENTS]   all the tests; arguments go to pytest
python run.py lint               ruff, mypy, the import rules, oxlint and djlint
python run.py benchmark          speed, memory and taps, in Chromium
python run.py package SYSTEM...  the download for windows, linux or macos, in dist/; it is built on Linux
"""

import hashlib
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
STAMP = "velada-installed.json"  # among the packages, so that it is lost with them
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
TEMPLATES = ("dashboard/notebook", "dashboard/play", "dashboard/stories")
CHECKS = (
    ("ruff", "check"),
    ("ruff", "format", "--check"),
    ("mypy",),
    ("lint-imports", "--no-cache"),
    ("oxlint", "--deny-warnings", "--config", "dashboard/static/js/.oxlintrc.json", "dashboard/static/js"),
    ("djlint", "--check", "--lint", "--rules", "dashboard/djlint_rules.yaml", *TEMPLATES),
)
QUICK = ("--ignore", "tests/browser", "-m", "not slow")
# More than the cores, since a browser test spends much of its time waiting.
SIDE_BY_SIDE = ("--numprocesses", "4", "--dist", "worksteal")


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
    """Make the environment once for each state of the lock file, and again whenever it has broken."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("requirements.lock", "pyproject.toml"))
    recipe += (ROOT / ".streamlit" / "config.toml").read_bytes()
    wanted, state = f"{extra} {hashlib.sha256(recipe).hexdigest()}", installed()
    # Python skips a .pth file that iCloud has hidden, so the clone is named here too.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(ROOT), os.environ.get("PYTHONPATH"))))
    if state and wanted in state:
        return
    print("Setting up Velada. This needs the internet, once, and takes a minute or two.", file=sys.stderr)
    broken = state is None or call(PYTHON, "-m", "pip", "--version", quiet=True)
    if broken and call(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit("Python could not make an environment. On Debian or Ubuntu, install python3-venv.")
    pip_install(f".[{extra}]" if extra else ".")
    site = packages()
    assert site
    for link in site.glob("*velada*.pth"):  # Windows reads it in another encoding than it was written in
        link.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n")
    alike = [each for each in state or () if not broken and each.split(" ")[1] == wanted.split(" ")[1]]
    contents = [path.name for path in site.iterdir() if "-" not in path.name and path.name != "__pycache__"]
    (site / STAMP).write_text(json.dumps([str(ROOT), contents, [*alike, wanted]]))


def packages() -> "Path | None":
    """Where the environment's Python looks for them. That moves when the system's Python is upgraded."""
    ask = "import json, sysconfig; print(json.dumps(sysconfig.get_path('purelib')))"
    try:
        site = Path(json.loads(subprocess.run([PYTHON, "-I", "-c", ask], capture_output=True).stdout))
    except (OSError, ValueError):
        return None
    return site if site.is_dir() and VENV.resolve() in site.resolve().parents else None


def installed() -> "list[str] | None":
    """The recipes that the environment holds. None if it must be made anew."""
    site = packages()
    if site is None:
        return None
    try:
        place, contents, recipes = json.loads((site / STAMP).read_text())
    except (OSError, ValueError):  # an installation that did not finish, and can go on
        return []
    return recipes if place == str(ROOT) and all((site / name).exists() for name in contents) else None


def pip_install(target: str) -> None:
    # Wheels only: building one ends in pages of a compiler's errors, on a machine that has no compiler.
    options = ["--disable-pip-version-check", "--only-binary", ":all:"]
    command = [str(PYTHON), "-m", "pip", "install", *options, "-c", "requirements.lock", "--editable", target]
    done = subprocess.run(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    )
    if done.returncode == 0:
        return
    print(*done.stdout.splitlines()[-15:], sep="\n", file=sys.stderr)
    lacking = re.search(
        r"(?:No matching distribution found for|requested \(constraint\)) ([\w.-]+)", done.stdout
    )
    if lacking and not re.search("Retrying|Could not fetch URL", done.stdout):
        sys.exit(no_wheel(lacking[1], sysconfig.get_platform()))
    sys.exit("The dependencies could not be installed: see above. Run the same command to try again.")


def no_wheel(name: str, built_for: str) -> str:
    other = "a 64-bit Python that is a release or two older"
    if built_for == "win-arm64":  # Streamlit's pyarrow has no wheel for any release of it.
        other = (
            "Python's x64 build in place of the ARM64 one. Windows on ARM runs it, and Velada's installer too"
        )
    python = f"Python {platform.python_version()} on {built_for}"
    return f"{name} has no wheel for {python}. Delete {VENV}, and try {other}."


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
            ways.insert(
                0,
                [
                    ("apt-get", "update", "-qq"),
                    ("apt-get", "install", "-y", "-qq", "chromium-headless-shell"),
                ],
            )
    while not starts():
        if not ways:
            sys.exit("The tests need Chromium. Install it, or name its program in VELADA_CHROMIUM.")
        print("Installing Chromium for the tests.", file=sys.stderr)
        for command in ways.pop(0):
            call(*command)


def compile_source() -> None:
    """The tests start hundreds of processes, and on some machines none of them may write bytecode."""
    call(PYTHON, "-m", "compileall", "-q", "dashboard", "db", "engine")


def quick(arguments: "list[str]") -> int:
    install("test")
    return call(PYTHON, "-m", "pytest", *QUICK, *(arguments or ("--numprocesses", "auto")))


def test(arguments: "list[str]") -> int:
    install("test")
    install_browser()
    compile_source()
    return call(PYTHON, "-m", "pytest", *(arguments or SIDE_BY_SIDE))


def lint(_: "list[str]") -> int:
    install("test,lint")
    return max(call(BIN / tool, *options) for tool, *options in CHECKS)


def benchmark(arguments: "list[str]") -> int:
    install("test")
    install_browser()
    compile_source()
    return call(PYTHON, "-m", "tests.benchmarks.table", *arguments)


def package(arguments: "list[str]") -> int:
    install("package")
    return call(PYTHON, "-m", "dashboard.packaging", *arguments)


TASKS = {"quick": quick, "test": test, "lint": lint, "benchmark": benchmark, "package": package}


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036  (this file is run by whatever Python is there)
        sys.exit("Velada needs Python 3.11 or newer.")
    if arguments and arguments[0] in TASKS:
        return TASKS[arguments[0]](arguments[1:])
    if arguments in (["-h"], ["--help"]):
        print(__doc__, flush=True)  # the command's own help follows
    install()
    command = [str(PYTHON), "-P", "-m", "dashboard", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # one process, so that whatever stops it stops the server
    return call(*command, cwd=None)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
