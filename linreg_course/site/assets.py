"""The site's styles, scripts and fonts. A page loads only what it uses."""

import re
from html import unescape
from pathlib import Path
from typing import Any

from fontTools import subset
from sphinx.application import Sphinx

from .. import files
from ..html import mathml
from ..html.scripts import STATIC, scripts_for

HERE = Path(__file__).parent
# MathML draws a lone letter in italics, which the font keeps at other code points.
ITALIC_LETTERS = {*range(0x1D434, 0x1D468), 0x210E, *range(0x1D6E2, 0x1D71C)}
# The browser picks these itself, for roots and for accents.
DRAWN_UNASKED = {0x221A, 0x203E, *range(0x300, 0x309)}
UNUSED_SCRIPTS = ("design-tabs.js",)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", _configure, priority=100)
    app.connect("html-page-context", _choose_scripts)
    app.connect("build-finished", _cut_fonts)
    app.add_css_file("course.css", priority=900)
    app.add_css_file("figures.css", priority=900)
    app.add_js_file("page.js", loading_method="defer")


def _configure(app: Sphinx, config: Any) -> None:
    config.html_static_path = [*config.html_static_path, str(STATIC)]
    config.templates_path = [str(HERE / "templates"), *config.templates_path]
    config.html_favicon = config.html_favicon or str(STATIC / "icon.svg")


def _choose_scripts(app: Sphinx, _: str, __: str, context: dict[str, Any], ___: Any) -> None:
    scripts = context["script_files"]
    scripts[:] = [s for s in scripts if not str(s.filename).endswith(UNUSED_SCRIPTS)]
    for script in scripts_for(context.get("body", "")):
        app.add_js_file(script, loading_method="defer")


def _cut_fonts(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    site, cache = Path(app.outdir), Path(app.doctreedir)
    static = site / "_static"
    pages = [site / "search.html", *(site / f"{name}.html" for name in app.env.found_docs)]
    html = "".join(page.read_text("utf-8") for page in pages if page.exists())

    maths = unescape("".join(re.findall(r"<math.*?</math>", html, re.DOTALL)))
    characters = {*map(ord, maths), *range(0x20, 0x7F), *ITALIC_LETTERS, *DRAWN_UNASKED}
    _subset(files.installed(mathml.FONT), characters, static / "maths.woff2", cache)

    theme = files.installed("pydata_sphinx_theme/theme/pydata_sphinx_theme/static")
    css = "".join(file.read_text("utf-8") for file in static.glob("styles/*.css"))
    scripts = "".join(file.read_text("utf-8") for file in static.glob("scripts/*theme.js"))
    used = set(re.findall(r"fa-[\w-]+", html + scripts))
    icons = {ord(character) for character in css if "\ue000" <= character <= "\uf8ff"}
    for selectors, code in re.findall(r'([^{}]+)\{content:"\\(\w{4})"', css):
        if ".fa-" not in selectors or used & set(re.findall(r"fa-[\w-]+", selectors)):
            icons.add(int(code, 16))
    font = "vendor/fontawesome/webfonts/fa-solid-900.woff2"
    _subset(theme / font, icons, static / font, cache)
    for unused in [*static.rglob("*.map"), *static.glob("scripts/fontawesome.js*")]:
        unused.unlink(missing_ok=True)


def _subset(font_file: Path, characters: set[int], target: Path, cache: Path) -> None:
    # Cutting takes seconds, which a preview should not pay after every edit.
    cut = cache / f"{target.stem}-{hash(tuple(sorted(characters))):x}.woff2"
    if not cut.exists():
        options = subset.Options(flavor="woff2", hinting=False, name_IDs=["*"])
        options.layout_features += ["ssty", "dtls", "flac"]
        font = subset.load_font(str(font_file), options)
        subsetter = subset.Subsetter(options)
        subsetter.populate(unicodes=characters)
        subsetter.subset(font)
        subset.save_font(font, str(cut), options)
    target.write_bytes(cut.read_bytes())
