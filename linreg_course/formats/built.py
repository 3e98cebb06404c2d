"""Reads the built site. Formats made this way cannot disagree with it."""

import posixpath
from pathlib import Path

from bs4 import BeautifulSoup, Tag


def article(site: Path, page: str) -> Tag:
    """A page's content, without the parts that only make sense on the site."""
    soup = BeautifulSoup((site / f"{page}.html").read_text("utf-8"), "lxml")
    content = soup.select("article.bd-article")[0]
    for extra in content.select(".launch, .headerlink, .toctree-wrapper, .site-only"):
        extra.decompose()
    return content


def destination(page: str, link: Tag) -> tuple[str, str]:
    """The page that a link on `page` leads to, and the anchor there, if it names one."""
    path, _, anchor = str(link["href"]).partition("#")
    return (posixpath.normpath(f"{page}/../{path}").removesuffix(".html") if path else page), anchor


def text(element: Tag) -> str:
    return " ".join(element.get_text().split())
