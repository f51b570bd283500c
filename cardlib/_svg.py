"""What every picture needs: an SVG frame, and an <img> to show it in."""

from html import escape
from urllib.parse import quote


def frame(width: int, height: int, drawing: str) -> str:
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' "
        f"viewBox='0 0 {width} {height}' font-family='Arial,sans-serif' font-size='13'>"
        f"{drawing}</svg>"
    )


def image(drawing: str, description: str) -> str:
    # JupyterLab removes a bare <svg> from a notebook that it has not run, but keeps an <img>.
    source = "data:image/svg+xml," + quote(drawing, safe=" '=/:,()<>")
    return f'<img alt="{escape(description)}" style="max-width:100%" src="{source}">'
