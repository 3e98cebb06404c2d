"""A course that is cut down, reordered and retitled by its two settings files alone."""

import json
import shutil
import zipfile

import pytest
from bs4 import BeautifulSoup
from sets_support import ROOT
from site_support import FRONT_MATTER, linreg, tiny_course

from linreg_course.commands import sync
from linreg_course.course import Course
from linreg_course.errors import CourseError
from linreg_course.formats import students_copy
from linreg_course.myst import notebook
from linreg_course.myst.source import read
from linreg_course.site.contents import minutes

TOC = "format: jb-book\nroot: book/index\n"


def page(root, name):
    return BeautifulSoup(
        (root / f"_build/html/book/{name}.html").read_text("utf-8"), "lxml"
    ).article


def rows(article):
    return [[cell.get_text() for cell in row.select("td")] for row in article.select("tbody tr")]


@pytest.mark.full
def test_the_site_follows_the_contents(tmp_path):
    tiny_course(tmp_path, "")
    text = "Allow 20 minutes. See [the *first* one](one.md#one) and [two](two.md)."
    (tmp_path / "book/one.md").write_text("# One\n")
    for name in ("two", "three", "four"):
        about = f"---\nquestion: Why {name}?\noutcome: Do {name} | more\n---\n"
        (tmp_path / f"book/{name}.md").write_text(f"{about}# {name.title()}\n\n{text}\n")
    (tmp_path / "book/index.md").write_text(
        "# {{title}}\n\n[Start]({{first_lesson}})\n\n```{lessons}\n```\n"
    )
    (tmp_path / "book/plan.md").write_text("# Plan\n\n```{lesson-plan}\n```\n")
    (tmp_path / "_toc.yml").write_text(
        f"{TOC}parts:\n"
        "- {caption: Core, numbered: 1, chapters: [{file: book/three}, {file: book/two}]}\n"
        "- {caption: Extra, numbered: 1, chapters: [{file: book/four}]}\n"
        "- {caption: End, chapters: [{file: book/plan}]}\n"
    )
    config = (tmp_path / "_config.yml").read_text("utf-8").partition("\n")[2]
    (tmp_path / "_config.yml").write_text(f"title: Lines *and* <fits>\n{config}", "utf-8")
    assert (build := linreg(tmp_path, "build")).returncode == 0, build.stdout
    assert "[5/5] book/" in build.stdout

    front = page(tmp_path, "index")
    assert front.h1.get_text().startswith("Lines *and* <fits>")
    assert front.find("a", string="Start")["href"] == "three.html"
    assert rows(front) == [
        ["1. Three", "Why three?"],
        ["2. Two", "Why two?"],
        ["3. Four", "Why four?"],
    ]
    assert "Core has 2 lessons, each of 20 minutes or less." in front.get_text()
    assert rows(front.details) == [["3. Four", "Why four?"]]
    assert rows(page(tmp_path, "plan"))[1] == ["2. Two", "Do two | more", "20", ""]
    lesson = page(tmp_path, "four")
    assert lesson.h1.get_text().startswith("3. Four")
    assert "See the first one and two." in lesson.get_text()
    assert [link["href"] for link in lesson.select("p a")] == ["two.html"]

    (tmp_path / "book/two.md").write_text("# Second\n\n[typo](oen.md)\n")
    assert (build := linreg(tmp_path, "build")).returncode == 1
    assert "oen.md" in build.stdout
    assert rows(page(tmp_path, "index"))[1] == ["2. Second", ""]


def test_a_dropped_lesson_leaves_the_downloads_but_not_the_repository(tmp_path):
    tiny_course(tmp_path, "See [two](two.md).")
    (tmp_path / "book/two.md").write_text(f"{FRONT_MATTER}# Two\n")
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "notebooks/two.ipynb").write_text(notebook.dumps([], linreg={"generated": "two"}))
    course = Course(tmp_path)
    sync.sync(course, only=["one"])
    assert "[two](two.ipynb)" in (tmp_path / "notebooks/one.ipynb").read_text("utf-8")
    students_copy.write(course, tmp_path / "site")
    with zipfile.ZipFile(next(tmp_path.glob("site/*.zip"))) as archive:
        (name,) = [name for name in archive.namelist() if name.endswith(".ipynb")]
        assert b"See two." in archive.read(name)
    assert "See two." in (tmp_path / "site/notebooks/one.ipynb").read_text("utf-8")


def test_a_bare_list_of_chapters(tmp_path):
    (tmp_path / "solutions").mkdir()
    (tmp_path / "solutions/b.md").touch()
    (tmp_path / "_toc.yml").write_text(
        f"{TOC}options: {{numbered: 1}}\nchapters:\n- file: book/preface\n"
        "- {file: book/b.md, sections: [{file: exercises/b}]}\n- url: https://example.org\n"
    )
    course = Course(tmp_path)
    assert course.parts == [("", [(tmp_path / "book/b.md", 2)])]
    assert course.pages == ["book/preface", "book/b", "exercises/b"]
    (tmp_path / "_toc.yml").write_text(f"{TOC}chapters: [book/b]")
    with pytest.raises(CourseError, match=r"_toc\.yml cannot be read"):
        assert course.pages


@pytest.mark.parametrize("path", Course(ROOT).lessons, ids=lambda path: path.stem)
def test_every_lesson_fills_its_row(path):
    assert {"question", "outcome"} <= read(path).metadata.keys()
    for file in (path, ROOT / "solutions" / path.name):
        assert minutes(file).isdigit()


def test_sync_keeps_an_edited_exercise(tmp_path):
    (tmp_path / "_toc.yml").write_text(TOC)
    (tmp_path / "solutions").mkdir()
    shutil.copy(ROOT / "solutions/least_squares.md", tmp_path / "solutions")
    course, exercise = Course(tmp_path), tmp_path / "exercises/least_squares.ipynb"
    sync.sync(course)
    book = json.loads(exercise.read_bytes())
    exercise.write_text(json.dumps(book))  # opened and saved, but not edited
    assert sync.sync(course) == [exercise]

    book["cells"][-1]["source"] = "my_answer = 2"
    exercise.write_text(json.dumps(book, indent=1))
    for attempt in (sync.sync, lambda course: sync.sync_exercises(course, {"least_squares"})):
        with pytest.raises(CourseError, match=r"hold edits(?s:.*)least_squares\.ipynb"):
            attempt(course)
    (tmp_path / "solutions/least_squares.md").unlink()
    with pytest.raises(CourseError, match="hold edits"):
        sync.sync(course)
    assert "my_answer" in exercise.read_text()
