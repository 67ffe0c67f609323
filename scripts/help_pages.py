"""Turn each page of the manual into HTML beside it. Building the package runs this."""

from __future__ import annotations

import html
import re
from pathlib import Path

from markdown_it import MarkdownIt

DOC = Path(__file__).resolve().parents[1] / "doc"
PAGE = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8" /><title>{title}</title><style>
body {{ font: 15px/1.5 sans-serif; max-width: 56em; margin: 1em auto; padding: 0 1em; }}
img {{ max-width: 100%; }}
table {{ border-collapse: collapse; }}
td, th {{ border: 1px solid #bbb; padding: 0.25em 0.6em; text-align: left; vertical-align: top; }}
pre {{ background: #f2f2f2; padding: 0.6em; overflow-x: auto; }}
</style></head><body><p><a href="{home}index.html">Ensemble Lab</a></p>
{body}</body></html>
"""


def _anchored(heading: re.Match[str]) -> str:
    level, text = heading.groups()
    words = re.sub(r"[^\w\- ]", "", html.unescape(re.sub("<.*?>", "", text)))
    return f'<h{level} id="{words.lower().replace(" ", "-")}">{text}</h{level}>'


def render(page: Path) -> str:
    text = page.read_text(encoding="utf-8")
    body = MarkdownIt("commonmark").enable("table").render(text)
    body = re.sub(r'(href="[^":]+)\.md\b', r"\1.html", body)
    body = re.sub(r"<h(\d)>(.*?)</h\d>", _anchored, body)
    # Orange looks for each widget's link inside the element whose id is "widgets".
    body = body.replace(
        '<h2 id="widgets">Widgets</h2>\n<ul>', '<h2>Widgets</h2>\n<ul id="widgets">'
    )
    title = html.escape(text.partition("\n")[0].lstrip("# "))
    return PAGE.format(title=title, home="../" * (len(page.relative_to(DOC).parts) - 1), body=body)


if __name__ == "__main__":
    for source in DOC.rglob("*.md"):
        source.with_suffix(".html").write_text(render(source), encoding="utf-8")
