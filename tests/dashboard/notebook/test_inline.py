import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from dashboard.api import Archive
from dashboard.notebook import inline

KERNEL = "import time, velada; print(velada.Archive().dashboard().url, flush=True); time.sleep(600)"


def listens(port):
    with socket.socket() as probe:
        return not probe.connect_ex(("127.0.0.1", port))


@pytest.mark.parametrize(
    ("variable", "service"), [("JUPYTERHUB_SERVICE_PREFIX", "JupyterHub"), ("COLAB_RELEASE_TAG", "Colab")]
)
def test_a_hosted_notebook_is_told_why_and_starts_no_server(store, monkeypatch, variable, service):
    monkeypatch.setenv(variable, "x")
    shown = Archive().dashboard()
    for text in (shown._repr_html_(), repr(shown)):
        assert f"{service} runs this notebook on another computer" in text
        assert "localhost" not in text
    assert store.folder not in inline._servers
    shown.close()


@pytest.mark.slow
def test_only_local_notebooks_may_frame_the_server_and_it_ends_with_a_killed_kernel(store):
    root = Path(__file__).parents[3]
    with subprocess.Popen([sys.executable, "-c", KERNEL], cwd=root, stdout=subprocess.PIPE) as kernel:
        try:
            port = urlsplit(kernel.stdout.readline().decode()).port
            with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/") as page:
                policy = page.headers["Content-Security-Policy"]
        finally:
            kernel.kill()
    allowed = policy.partition("frame-ancestors")[2].split()
    assert allowed == ["http://localhost:*", "http://127.0.0.1:*", "vscode-webview:", "vscode-file:"]
    for _ in range(600):
        if not listens(port):
            break
        time.sleep(0.05)
    assert not listens(port)
