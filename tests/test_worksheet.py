import io

import numpy as np
import pytest
from bs4 import BeautifulSoup
from print_support import SCALE, accent_stands_clear
from pypdf import PdfReader

from linreg_course.classlist import roster
from linreg_course.cli import main
from linreg_course.errors import CourseError

LONG_NAME = "María de los Ángeles Fernández-Castellanos y Rodríguez de la Fuente Wolfeschlegelstein"
EMAILS = [
    f"maria.fernandez.castellanos.{n:02}@students.engineering.university.example" for n in range(12)
]
PAGES = ["worksheets.html", "key.html"]


def worksheet(folder, rows, *options):
    """The command's exit status."""
    (folder / "roster.csv").write_text("\n".join(["id,name", *rows]), "utf-8")
    return main(["worksheet", f"--roster={folder / 'roster.csv'}", f"--out={folder}", *options])


def sheets_and_keys(folder, rows, *options):
    assert worksheet(folder, rows, *options) == 0
    return [
        BeautifulSoup((folder / name).read_text("utf-8"), "lxml").select("article")
        for name in PAGES
    ]


def points(sheet):
    return [int(cell.text) for cell in sheet.select("td") if cell.text]


@pytest.mark.parametrize("options", [[], ["--deal", "midterm"]])
def test_each_student_gets_their_own_points_and_a_key_to_them(tmp_path, options):
    sheets, keys = sheets_and_keys(tmp_path, ["s1,<b>One", "s2,Two"], *options)
    assert "<b>One" in sheets[0].h1.text
    slopes = set()
    for sheet, key in zip(sheets, keys, strict=True):
        x, y = np.reshape(points(sheet), (7, 2)).T
        slopes.add(slope := f"{abs(np.polyfit(x, y, 1)[0]):.4f}".rstrip("0").rstrip("."))
        assert slope in key.find("strong", string="The slope").find_parent("section").text
    assert len(slopes) == 2


def test_without_a_deal_the_points_are_those_of_release_1(tmp_path):
    sheets, _ = sheets_and_keys(tmp_path, ["s1,A", "007,B", "Ann.Lee@u.example,C"])
    assert [points(sheet) for sheet in sheets] == [
        [2, 28, 9, 6, 5, 18, 7, 14, 8, 10, 5, 14, 13, 8],
        [6, 13, 3, 12, 8, 6, 1, 17, 5, 9, 4, 11, 8, 9],
        [2, 15, 9, 27, 6, 27, 8, 24, 2, 10, 4, 16, 4, 21],
    ]


def test_each_word_deals_its_own_points_and_is_printed(tmp_path):
    def dealt(word):
        [sheet], [key] = sheets_and_keys(tmp_path, ["s1,A"], "--deal", word)
        assert f"Deal: {word}" in sheet.header.text and f"Deal: {word}" in key.header.text
        return points(sheet)

    [practice], _ = sheets_and_keys(tmp_path, ["s1,A"])
    assert len({str(each) for each in (points(practice), dealt("test"), dealt("<i>resit"))}) == 3
    assert dealt("Test ") == dealt("test")


def test_an_empty_deal_is_refused(tmp_path, capsys):
    assert worksheet(tmp_path, ["s1,A"], "--deal", " ") == 1
    assert "--deal is empty" in capsys.readouterr().err
    assert not list(tmp_path.glob("*.html"))


@pytest.fixture
def to_print(tmp_path, browser):
    """Opens a page for a class with long names, as wide as A4 is between its margins."""
    assert worksheet(tmp_path, [f"{email},{LONG_NAME}" for email in EMAILS], "--deal=test") == 0
    page = browser.new_page(viewport={"width": 703, "height": 1000}, device_scale_factor=SCALE)
    page.emulate_media(media="print")

    def open_page(name):
        page.goto((tmp_path / name).as_uri())
        page.evaluate("document.fonts.ready")
        return page

    yield open_page
    page.close()


def named_on_each_page(page, paper):
    texts = [each.extract_text() for each in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]
    return [" ".join(email for email in EMAILS if email in text) for text in texts]


@pytest.mark.full
@pytest.mark.parametrize("name", PAGES)
def test_each_student_takes_one_named_page(to_print, name):
    page = to_print(name)
    assert named_on_each_page(page, "A4") == named_on_each_page(page, "Letter") == EMAILS
    too_wide = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"
    assert page.locator("section, th, header").evaluate_all(too_wide) == []


@pytest.mark.full
def test_a_key_that_runs_over_is_named_on_every_page(to_print):
    named = named_on_each_page(to_print("key.html"), "A5")
    assert len(named) > len(EMAILS) and set(named) == set(EMAILS)


@pytest.mark.full
def test_bars_and_hats_stand_clear_of_their_letters(to_print):
    accented = to_print("worksheets.html").locator("article:first-child .grid mover").all()
    assert len(accented) == 5
    assert all(map(accent_stands_clear, accented))


@pytest.mark.parametrize(
    "text",
    [
        "id,name\n7,É One\n8,Two\n",
        "\ufeffClass list;;\r\n;;\r\nStudent_ID;First Name;Last Name\r\n"
        " 7 ;É;One\r\n;;\r\n8;Two;\r\n",
        "Student,ID,HW (1)\n,,Manual Posting\n  Points Possible,,5\nÉ One,7,\nTwo,8,\n",
    ],
)
def test_rosters_as_people_save_them(tmp_path, text):
    (tmp_path / "roster.csv").write_bytes(text.encode())
    assert roster.read(tmp_path / "roster.csv") == [("7", "É One"), ("8", "Two")]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"id\ns1\nS1\n", "row 3: S1 appears twice"),
        (b"id,name\n1,A\n,B\n", "row 3: this student has no id"),
        (b"a,b\n1,2\n", "column headed"),
        (b"id\n", "lists no students"),
    ],
)
def test_a_faulty_roster_is_refused(tmp_path, content, words):
    (tmp_path / "roster.csv").write_bytes(content)
    with pytest.raises(CourseError, match=words):
        roster.read(tmp_path / "roster.csv")
