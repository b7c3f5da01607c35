"""A real JupyterLab, on loopback, with nothing of the user's own settings."""

import sys

from tests.browser.harness import ROOT, Server


class Lab(Server):
    TOKEN = "for-the-tests"

    def __init__(self, folder, notebooks, monkeypatch):
        for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"):
            monkeypatch.setenv(name, str(notebooks / ".jupyter" / name))
        monkeypatch.setenv("PYTHONPATH", str(ROOT))
        offline = ("--LabApp.news_url=None", "--LabApp.extension_manager=readonly")
        offline += ("--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",)
        flags = ("--ip=127.0.0.1", "--allow-root", f"--IdentityProvider.token={self.TOKEN}", *offline)
        super().__init__(folder, *flags, command=(sys.executable, "-m", "jupyterlab"), cwd=notebooks)

    def address(self, notebook):
        return f"http://localhost:{self.port}/lab/tree/{notebook}?token={self.TOKEN}"

    def kill(self):
        self.process.terminate()  # so that it shuts its kernels down
        self.process.wait()
