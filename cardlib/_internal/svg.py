"""What every picture needs: an SVG frame, and an <img> to show it in."""

from html import escape
from urllib.parse import quote


def frame(width: int, height: int, drawing: str) -> str:
    return (
        f"<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' "
        f"viewBox='0 0 {width} {height}' font-family='Arial,sans-serif' font-size='13'>"
        f"{drawing}</svg>"
    )


def on_paper(width: int, height: int, drawing: str) -> str:
    """A frame whose paper and text follow the page's theme, light or dark.

    An <img> cannot take the page's colours, and some browsers give it the system's theme.
    Its own paper keeps it readable even then.
    """
    dark = "@media(prefers-color-scheme:dark){.paper{fill:#1c1c1c}.ink{fill:#e4e4e4}}"
    paper = "<rect class='paper' width='100%' height='100%' rx='6' fill='#fff'/>"
    inked = f"<g class='ink' fill='#1a1a1a'>{drawing}</g>"
    return frame(width, height, f"<style>{dark}</style>{paper}{inked}")


def image(drawing: str, description: str) -> str:
    # JupyterLab removes a bare <svg> from a notebook that it has not run, but keeps an <img>.
    source = "data:image/svg+xml," + quote(drawing, safe=" '=/:,()<>")
    return f'<img alt="{escape(description)}" style="max-width:100%" src="{source}">'
