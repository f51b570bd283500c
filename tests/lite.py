"""A built site, on a plain static server, in a browser that can reach no other host."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from browser import CHROMIUM_FLAGS, Lab

NO_OTHER_HOST = [*CHROMIUM_FLAGS, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@contextmanager
def static_server(folder, handler=SimpleHTTPRequestHandler):
    """Yield its address, and the list of the paths that it has been asked for."""
    asked = []

    class Handler(handler):
        def end_headers(self):
            self.send_header("Cache-Control", "max-age=600")  # as GitHub Pages does
            super().end_headers()

        def log_request(self, code="-", size="-"):
            asked.append((self.path.partition("?")[0], int(code)))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.handle_error = lambda *_: None  # a tab that closes breaks its connections
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", asked
        finally:
            server.shutdown()


class LiteLab(Lab):
    """One tab on a site. `elsewhere` lists what it asked of other hosts."""

    # Python starts slowly on a busy machine, and asking on every frame would slow it more.
    polling, longest_wait_ms = 50, 300_000

    def __init__(self, context, site):
        self.page, self.site, self.elsewhere = context.new_page(), site, []
        self.page.on("dialog", lambda dialog: dialog.accept())
        context.on("request", self._note)

    def _note(self, request):
        if request.url.startswith("http") and not request.url.startswith("http://127.0.0.1:"):
            self.elsewhere.append(request.url)

    def open(self, path):
        """Load the page afresh, at this notebook."""
        self.page.goto(f"{self.site}/lab/index.html?path={path}")
        self.wait_for_kernel(path)

    def start(self):
        """Load the page with no notebook."""
        self.page.goto(f"{self.site}/lab/index.html")
        self._wait("window.jupyterapp")
        self.wait_for_promise("() => jupyterapp.restored")

    def run_all(self):
        run_to_the_end(self)

    def type_into(self, index, source):
        cell = f"jupyterapp.shell.currentWidget.model.cells.get({index})"
        self.page.evaluate(f"text => {cell}.sharedModel.setSource(text)", source)

    def run_cell(self, index):
        """Run one cell, and return the text of its outputs."""
        self.page.evaluate(
            "i => { jupyterapp.shell.currentWidget.content.activeCellIndex = i }", index
        )
        self.command("notebook:run-cell")
        return said(self.cells()[index])

    def my_work(self, item):
        self.page.get_by_role("menuitem", name="My work").click()
        self.page.get_by_role("menuitem", name=item).click()

    def close(self):
        self.page.context.close()  # its kernels end with the tab


def switch_to(lab, path):
    """Open a notebook in a new kernel, in place of the others, without loading the page again."""
    lab.close_notebooks()
    lab.command("docmanager:open", path=path)
    lab.wait_for_kernel(path)


def run_to_the_end(lab):
    """Run All returns at an intended error, so wait for a request that stands behind the cells."""
    lab.page.evaluate("""() => {
        const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session
        window.finished = false
        const ask = () => {
            if (window.finished || kernel.isDisposed) return
            kernel.requestKernelInfo().then(() => { window.finished ||= !kernel.isDisposed })
            setTimeout(ask, 2000)  // in JupyterLite, another error drops the request
        }
        jupyterapp.commands.execute("notebook:run-all-cells").then(ask)
    }""")
    lab._wait("window.finished")


def said(cell):
    parts = [
        o.get("text") or o.get("evalue") or o["data"].get("text/plain", "") for o in cell["outputs"]
    ]
    return "".join("".join(part) for part in parts)
