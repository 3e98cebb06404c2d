"""Where a course's sources are, and what its table of contents lists."""

import json
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import yaml

from . import files
from .errors import CourseError

if TYPE_CHECKING:
    from sphinx_external_toc.api import SiteMap

PACKAGE = Path(__file__).parent
# A wheel carries the sources inside the package. A checkout has them beside it.
BUNDLED = PACKAGE / "sources" if (PACKAGE / "sources").is_dir() else PACKAGE.parent
NOTEBOOK_LINK = re.compile(r"\[([^\[\]]+)\]\(([\w./-]+\.ipynb)(#[^)\s]*)?\)")


class Lesson(NamedTuple):
    path: Path
    number: int | None


class Part(NamedTuple):
    caption: str
    lessons: list[Lesson]


@dataclass(frozen=True)
class Course:
    root: Path

    @classmethod
    def here(cls) -> "Course":
        for folder in [Path.cwd(), *Path.cwd().parents]:
            if (folder / "_toc.yml").is_file():
                return cls(folder)
        raise CourseError(
            "There is no course here (no _toc.yml). Go to a course's folder, "
            "or make one with: linreg init my-course"
        )

    @property
    def contents(self) -> "SiteMap":
        # Imported here because handing out and grading need neither it nor the Sphinx it brings.
        from sphinx_external_toc.parsing import MalformedError, parse_toc_yaml

        try:
            return parse_toc_yaml(self.root / "_toc.yml")
        except (MalformedError, yaml.YAMLError) as error:
            raise CourseError(f"_toc.yml cannot be read: {error}") from None

    @property
    def parts(self) -> list[Part]:
        """The parts that hold lessons: chapters that have a set, or are in a numbered part."""
        trees, parts, count = self.contents.root.subtrees, [], 0
        with_sets = {path.stem for path in self.solutions}
        for tree in trees:
            part = Part(tree.caption or "", [])
            # In a bare list of chapters, the appendices are numbered too.
            all_lessons = tree.numbered and (tree.caption or len(trees) > 1)
            for name in tree.files():
                path = self.root / f"{page_name(name)}.md"
                count += bool(tree.numbered)
                if all_lessons or path.stem in with_sets:
                    part.lessons.append(Lesson(path, count if tree.numbered else None))
            parts.append(part)
        return [part for part in parts if part.lessons]

    @property
    def lessons(self) -> list[Path]:
        return [lesson.path for part in self.parts for lesson in part.lessons]

    @property
    def solutions(self) -> list[Path]:
        return sorted(self.root.glob("solutions/*.md"))

    @property
    def title(self) -> str:
        return yaml.safe_load((self.root / "_config.yml").read_text("utf-8"))["title"]

    @property
    def pages(self) -> list[str]:
        return pages_of(self.contents)

    @property
    def handouts(self) -> list[Path]:
        """The generated notebooks. Anything else in their folders stays private."""
        paths = [self.root / "notebooks" / f"{path.stem}.ipynb" for path in self.lessons]
        paths += [self.root / f"{p}.ipynb" for p in self.pages if p.startswith("exercises/")]
        return [path for path in paths if path.is_file()]

    def published(self) -> dict[str, bytes]:
        """Each handout by its path in the course, without its links to those that were dropped."""
        handouts = self.handouts
        return {p.relative_to(self.root).as_posix(): _linking_only(p, handouts) for p in handouts}

    def copy_handouts(self, folder: Path) -> None:
        for name, content in self.published().items():
            files.write(folder / name, content)

    def package(self, name: str) -> Path:
        """The course's own copy of a package, which its kernels prefer to the installed one."""
        return self.root / name if (self.root / name).is_dir() else PACKAGE.parent / name

    def repository(self, configured: str = "") -> str:
        """The course's "owner/name" on GitHub, or "" if it has none."""
        if named := configured or os.environ.get("GITHUB_REPOSITORY"):
            return named.removeprefix("https://github.com/").strip("/")
        if not (self.root / ".git").exists():
            return ""
        command = ["git", "remote", "get-url", "origin"]
        remote = subprocess.run(command, cwd=self.root, capture_output=True, text=True).stdout
        found = re.search(r"github\.com[:/]([\w.-]+/[\w.-]+?)(\.git)?/?$", remote.strip())
        return found[1] if found else ""


def pages_of(contents: "SiteMap") -> list[str]:
    """Every page after the front one, in reading order, as in "book/variance"."""

    def below(name: str) -> list[str]:
        children = contents[name].child_files()
        return [page for child in children for page in [page_name(child), *below(child)]]

    return below(contents.root.docname)


def page_name(entry: str) -> str:
    """An entry of _toc.yml without the suffix that it may have."""
    return entry.removesuffix(".md").removesuffix(".ipynb")


def _linking_only(notebook: Path, kept: list[Path]) -> bytes:
    def unlink(link: re.Match[str]) -> str:
        target = Path(os.path.normpath(notebook.parent / link[2]))
        return link[0] if target in kept else link[1]

    book = json.loads(notebook.read_bytes())
    for cell in book["cells"]:
        if cell["cell_type"] == "markdown":
            cell["source"] = NOTEBOOK_LINK.sub(unlink, "".join(cell["source"])).splitlines(True)
    return (json.dumps(book, indent=1, ensure_ascii=False) + "\n").encode()
