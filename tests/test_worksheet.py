import numpy as np
import pytest
from bs4 import BeautifulSoup

from linreg_course.classlist import roster
from linreg_course.cli import main
from linreg_course.errors import CourseError


def test_each_student_gets_their_own_points_and_a_key_to_them(tmp_path):
    (tmp_path / "roster.csv").write_text("id,name\ns1,<b>One\ns2,Two\n")
    assert (
        main(["worksheet", "--roster", str(tmp_path / "roster.csv"), "--out", str(tmp_path)]) == 0
    )
    sheets, keys = (
        BeautifulSoup((tmp_path / name).read_text("utf-8"), "lxml").select("article")
        for name in ("worksheets.html", "key.html")
    )
    assert "<b>One" in sheets[0].h1.text
    slopes = set()
    for sheet, key in zip(sheets, keys, strict=True):
        x, y = np.reshape([int(cell.text) for cell in sheet.select("td") if cell.text], (7, 2)).T
        slopes.add(slope := f"{abs(np.polyfit(x, y, 1)[0]):.4f}".rstrip("0").rstrip("."))
        assert slope in key.find("strong", string="The slope").find_parent("section").text
    assert len(slopes) == 2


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
        (b"id\n", "lists 0"),
        ("id\né\n".encode("cp1252"), "CSV UTF-8"),
    ],
)
def test_a_faulty_roster_is_refused(tmp_path, content, words):
    (tmp_path / "roster.csv").write_bytes(content)
    with pytest.raises(CourseError, match=words):
        roster.read(tmp_path / "roster.csv")
