"""The downloads in dist/, installed as a player would, on a machine that has no Python on its path."""

import shutil
import subprocess
import tarfile

from dashboard.packaging.downloads import DIST, NAMES, RUNTIME


def built(system):
    file = DIST / NAMES[system]
    assert file.exists(), f"First run: python run.py package {system}"
    return file


class OnLinux:
    def __init__(self, home):
        self.home, self.folder = home, home / "Mis juegos de José" / "Velada"
        self.data = home / ".local/share/velada"
        self.program, self.python = self.folder / "velada", self.folder / RUNTIME / "bin/python3"
        self.browser = """sh -c 'echo "$0" >"$HOME/opened"' %s"""
        self.opened = home / "opened"
        (home / "bin").mkdir(parents=True)
        for tool in ("dirname", "env", "grep", "mkdir", "readlink", "sh"):
            (home / "bin" / tool).symlink_to(shutil.which(tool))

    def install(self):
        with tarfile.open(built("linux")) as archive:
            archive.extractall(self.folder.parent, filter="data")

    def start(self, *command, env=None, **options):
        bare = {"HOME": str(self.home), "PATH": str(self.home / "bin"), "LANG": "C.UTF-8"}
        return subprocess.Popen(command, env=bare | (env or {}), **{"cwd": self.home} | options)


class OnWindows:
    def __init__(self, windows):
        self.windows, self.folder = windows, windows.drive / "Mis juegos de José" / "Velada"
        (self.home,) = (user for user in windows.drive.glob("users/*") if user.name != "Public")
        self.data = self.home / ".velada"
        self.program, self.python = self.folder / "Velada.exe", self.folder / RUNTIME / "python.exe"
        self.browser = "cmd /c echo %s >C:/opened"
        self.opened = windows.drive / "opened"

    def install(self):
        # NSIS takes the rest of the line as the folder, and Wine would quote one argument that has spaces.
        folder = f"/D={self.windows.path(self.folder)}".split(" ")
        self.windows.run(built("windows"), "/S", *folder, check=True, timeout=900)

    def start(self, *command, **options):
        return self.windows.start(*command, cwd=self.windows.drive, **options)
