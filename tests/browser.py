"""Real JupyterLab, in real Chromium."""

import json
import os
import secrets
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import TimeoutError as BrowserTimeout

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SETTINGS = {
    # Every cell stays in the page, so that a test can find one that is off screen.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"checkForUpdates": False},
}

LONGEST_PROMISE_SECONDS = 300  # Run All is the slowest
STATE_OF_THE_PAGE = """() => ({
    address: location.href,
    current: window.jupyterapp?.shell.currentWidget?.context?.path,
    kernels: [...(window.jupyterapp?.shell.widgets("main") ?? [])].map(
        tab => [tab.context?.path, tab.isVisible, tab.sessionContext?.session?.kernel?.status]
    ),
    notices: [...document.querySelectorAll(".jp-Dialog, [role=alert]")].map(box => box.innerText),
})"""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(address, is_running):
    for _ in range(300):
        try:
            return urllib.request.urlopen(f"{address}/api", timeout=5).close()
        except OSError:
            assert is_running(), "JupyterLab stopped before it was ready"
            time.sleep(0.2)
    raise AssertionError("JupyterLab did not start")


def stop(processes):
    """Jupyter can hang on an idle thread as it exits, so what does not stop is killed."""
    for ending in (psutil.Process.terminate, psutil.Process.kill):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                ending(process)
        _, processes = psutil.wait_procs(processes, timeout=15)


@contextmanager
def jupyterlab(folder, home, settings=SETTINGS):
    """Serve the folder, and yield the address and the token."""
    for name, values in settings.items():
        path = home / "settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    port, token = free_port(), secrets.token_hex(16)
    environment = {
        **os.environ,
        "PATH": str(Path(sys.executable).parent) + os.pathsep + os.environ["PATH"],
        "JUPYTER_TOKEN": token,
        "JUPYTERLAB_SETTINGS_DIR": str(home / "settings"),
        **{
            name: str(home / name)
            for name in ["JUPYTERLAB_WORKSPACES_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"]
        },
    }
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *(f"--port={port}", "--expose-app-in-browser", "--LabApp.extension_manager=readonly"),
    ]
    address, log = f"http://127.0.0.1:{port}", home / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=folder, env=environment, stderr=output)
    try:
        wait_for(address, lambda: server.poll() is None)
        yield address, token
    finally:
        stop([psutil.Process(server.pid)] if server.poll() is None else [])
        server.wait()


class Lab:
    """One browser tab. `folder` is a scratch copy of the course that the server shows."""

    polling, longest_wait_ms = "raf", 120_000
    has_only_scratch = False  # the page is loaded, and only `scratch` has opened notebooks in it

    def __init__(self, page, folder, address, token):
        self.page, self.folder, self._address, self._token = page, folder, address, token

    def _wait(self, condition):
        script = f"() => {{ const w = window.jupyterapp?.shell.currentWidget; return {condition} }}"
        try:
            self.page.wait_for_function(script, polling=self.polling, timeout=self.longest_wait_ms)
        except BrowserTimeout:
            # `evaluate` would wait for ever on a frozen page.
            state = self.page.wait_for_function(STATE_OF_THE_PAGE, timeout=10_000).json_value()
            errors = self.page.page_errors()
            raise AssertionError(f"Never true: {condition}\n{state}\n{errors}") from None

    def wait_for_promise(self, function, argument=None):
        """Call a JavaScript function, and wait for its promise. `evaluate` would wait for ever."""
        script = f"""async argument => {{
            const giveUp = (_, reject) => setTimeout(() => {{
                const dialog = document.querySelector(".jp-Dialog")?.innerText ?? "none";
                reject(new Error(`The promise never settled. Open dialog: ${{dialog}}`));
            }}, {LONGEST_PROMISE_SECONDS * 1000});
            await Promise.race([({function})(argument), new Promise(giveUp)]);
        }}"""
        self.page.evaluate(script, argument)

    def open(self, path):
        """Load the page afresh, at this notebook."""
        self.has_only_scratch = False
        workspace = secrets.token_hex(4)
        self.page.goto(f"{self._address}/lab/workspaces/{workspace}?token={self._token}")
        self.page.wait_for_function("() => window.jupyterapp", timeout=120_000)
        self.wait_for_promise("() => jupyterapp.restored")
        self.command("docmanager:open", path=path)
        self._wait("w?.sessionContext?.session?.kernel?.status == 'idle'")
        self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def wait_for_kernel(self, path):
        self._wait(
            f"w?.context?.path == {path!r} && w.sessionContext.session?.kernel?.status == 'idle'"
        )

    def cells(self):
        return self.page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")

    def stored(self, path):
        """What is saved under this path."""
        script = "path => jupyterapp.serviceManager.contents.get(path, {content: true})"
        return self.page.evaluate(script, path)["content"]

    def scratch(self, *sources):
        """Open a new notebook with these code cells, and run it."""
        name = f"scratch_{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        if self.has_only_scratch:
            self.command("docmanager:open", path=name)
            self.wait_for_kernel(name)
        else:
            self.open(name)
            self.has_only_scratch = True
        self.run_all()
        return name

    def command(self, name, **arguments):
        self.wait_for_promise(
            "([name, args]) => jupyterapp.commands.execute(name, args)", [name, arguments]
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        self._wait("w.sessionContext.session.kernel.status == 'idle'")

    def save(self):
        self.command("docmanager:save")

    def theme(self, name):
        """Switch to "Light" or "Dark"."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(
            f"body[data-jp-theme-name='JupyterLab {name}']", state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def panel(self, title):
        """The live panels with this title."""
        return self.page.get_by_role("group", name=title, exact=True)

    def close_notebooks(self):
        """Close them unsaved, and end their kernels."""
        self.wait_for_promise("""async () => {
            for (const widget of [...jupyterapp.shell.widgets("main")]) widget.dispose()
            await jupyterapp.serviceManager.sessions.shutdownAll()
        }""")

    def close(self):
        self.wait_for_promise("() => window.jupyterapp?.serviceManager.sessions.shutdownAll()")
        self.page.context.close()
