"""axe-core, run on a page or on a part of one."""

from hashlib import sha256
from importlib.resources import files

# axe-core 4.12.1, as the package axe-playwright-python carries it.
AXE_SHA256 = "84494fec757e4710dc751c8d7a636e457f4532f08f85c86dc9070133fbff53bc"


def serious_findings(part):
    """What axe-core calls serious or critical in a Playwright locator, one line for each place.

    For a whole page, pass page.locator("html").
    """
    if not part.page.evaluate("'axe' in window"):
        script = (files("axe_playwright_python") / "axe.min.js").read_bytes()
        assert sha256(script).hexdigest() == AXE_SHA256, "this is not the pinned axe-core"
        part.page.evaluate(script.decode())
    # JupyterLab's body has no height, and axe-core would skip all text in it as hidden.
    part.page.evaluate("document.body.style.minHeight = '100vh'")
    found = part.evaluate("async part => (await axe.run(part, {preload: false})).violations")
    return [
        f"{rule['id']}: {node['html'][:120]}: {node['failureSummary']}"
        for rule in found
        for node in rule["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
