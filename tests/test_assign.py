"""Private sets: the guide's example, and one written for release 1.0.0."""

import json
import re

import nbformat
import pytest
from sets_support import ROOT

import linreg_check
from linreg_check import work
from linreg_course.cli import main
from linreg_course.sets import solution_file

MANUAL = (ROOT / "docs" / "writing-exercises.md").read_text("utf-8")
EXAMPLE = (ROOT / "tests" / "release_1_set.md").read_text("utf-8")


@pytest.fixture(autouse=True)
def example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "spread.md").write_text(EXAMPLE, "utf-8")


def run(path):
    book = nbformat.read(path, as_version=4)
    nbformat.validate(book)
    names = {"__name__": "__main__"}
    for cell in book.cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    return names["work"]


@pytest.mark.parametrize(("options", "score"), [([], "0 of 4"), (["--solved"], "4 of 4")])
def test_a_set_written_for_release_1_works(tmp_path, options, score):
    assert main(["assign", "spread.md", "--out", ".", "--student", 'a"b', *options]) == 0
    assert score in repr(run(tmp_path / "spread.ipynb").summary())
    assert "degrees of freedom" not in (tmp_path / "spread.ipynb").read_text("utf-8")


def test_an_exam_has_the_data_and_no_key(tmp_path):
    main(["assign", "spread.md", "--out", ".", "--student", "s1"])
    main(["assign", "spread.md", "--out", "exam", "--student", "s1", "--no-check", "--solved"])
    assert [path.name for path in (tmp_path / "exam").iterdir()] == ["spread.ipynb"]
    exam = run(tmp_path / "exam" / "spread.ipynb")
    assert exam.data.equals(run(tmp_path / "spread.ipynb").data)
    assert exam.check(variance=1).status == "recorded"
    assert main(["assign", "spread.md", "--out", ".", "--no-check"]) == 1


def test_a_file_saved_on_windows_gives_the_same_handout(tmp_path):
    main(["assign", "spread.md", "--out", "clean"])
    (tmp_path / "spread.md").write_text(EXAMPLE, "utf-8-sig", newline="\r\n")
    main(["assign", "spread.md", "--out", "windows"])
    clean, windows = (tmp_path / folder / "spread.ipynb" for folder in ("clean", "windows"))
    assert clean.read_bytes() == windows.read_bytes()


def test_comments_stay_out_of_the_handout(tmp_path):
    (tmp_path / "spread.md").write_text(EXAMPLE + "<!-- secret\n-->\n\n% secret\n", "utf-8")
    main(["assign", "spread.md", "--out", "."])
    assert "secret" not in (tmp_path / "spread.ipynb").read_text("utf-8")


def test_work_in_the_way_is_not_replaced(tmp_path):
    command = ["assign", "least_squares", "--out", "."]
    assert [main(command), main(command)] == [0, 0]
    assert [main([*command, "--solved"]), main([*command, "--student", "s1"])] == [1, 1]
    path = tmp_path / "least_squares.ipynb"
    path.write_text(path.read_text("utf-8").replace("slope = ...", "slope = 2"), "utf-8")
    assert main(command) == 1
    assert "slope = 2" in json.dumps(json.loads(path.read_bytes()))


@pytest.mark.parametrize(
    ("old", "new", "at", "words"),
    [
        ("[answer]\n\nsd", "[anwser]\n\nsd", "[anwser]", "one tag"),
        (":tags: [answer]\n\nsd", ":tag: [answer]\n\nsd", ":tag:", "one tag"),
        (":tags: [answer]\n\nsd", "sd", "sd = celsius", "tag it answer"),
        ("[answer]\n\nsd", "[answer\n\nsd", ":tags: [answer\n", "YAML"),
        (
            "```{code-cell}\n:tags: [answer]\n\nsd",
            "```python\n:tags: [answer] \n\nsd",
            "] \n",
            "open",
        ),
        ("sd = celsius.std()", "sd = celsius.std(", "sd = celsius", "SyntaxError"),
        ("sd = celsius.std()", "spread = 1", "spread = 1", "no question"),
        ("sd = celsius.std()", "variance = 1", "variance = 1", "already answered"),
        ("variance**0.5", "varience**0.5", "varience", "NameError"),
        ("def sd(variance)", "def sd(varience)", '@key.value(hints=["Undo', "not a table"),
        ("key.written(", "key.written('extra')\nkey.written(", "'extra'", "no cell tagged answer"),
        (
            "mistakes.divides_by_n(data.celsius)",
            "mistakes.divides_by_n.gives(lr.variance(data))",
            "def variance",
            "no data suited",
        ),
        ("freedom.\n:::", "freedom.", ":::{solution}", "not closed"),
        (":::{solution}", ":::{soluton}", ":::{soluton}", "markup"),
        ('["mean", "average"]', '"mean"', "@key.function", "lists of strings"),
        ("draw.randint", "__import__('numpy').random.randint", "def data", "from `draw`"),
        ("celsius.std()", "celsius.var()", "def sd", "rejects the worked answer"),
        ("Repair this", "```{code-cell}\nsd * 2\n```\nRepair this", "sd * 2", "TypeError"),
        ("Repair this", "```worked\nsd\n```\nRepair this", "```worked", "open"),
        ("# Exercises: spread", "Exercises", "Exercises", "title"),
    ],
)
def test_a_malformed_file_is_refused_with_its_line(tmp_path, capsys, old, new, at, words):
    text = EXAMPLE.replace(old, new)
    (tmp_path / "spread.md").write_text(text, "utf-8")
    assert main(["assign", "spread.md", "--out", "out"]) == 1
    error = capsys.readouterr().err
    assert f"spread.md:{text[: text.index(at)].count(chr(10)) + 1}: " in error
    assert words in error
    assert not (tmp_path / "out").exists()


@pytest.fixture
def with_file(tmp_path):
    """A set in another folder, whose key and worked answers both read a file."""
    text = EXAMPLE.replace("size=5)", 'size=5) + len(pd.read_csv("data/é.csv"))')
    text = text.replace("sd = celsius", 'open("data/é.csv").close()\nsd = celsius')
    (tmp_path / "own" / "data").mkdir(parents=True)
    (tmp_path / "own" / "data" / "é.csv").write_text("a\n1\n")
    (tmp_path / "own" / "set.md").write_text(f"---\nfiles: [data/é.csv]\n---\n{text}", "utf-8")
    return tmp_path / "own" / "set.md"


def test_a_sets_files_reach_the_key_from_any_folder(with_file, tmp_path):
    assert main(["assign", "own/set.md", "--out", "out"]) == 0
    before = solution_file.load(with_file)
    assert before.files == {"data/é.csv": (tmp_path / "out/data/é.csv").read_bytes()}
    data = before.paper().tables["data"]
    (with_file.parent / "data/é.csv").write_text("a\n1\n2\n")
    assert linreg_check.start("set", key="out/set_key.py").data.equals(data)
    assert solution_file.load(with_file).digest != before.digest
    assert main(["assign", "own/set.md", "--out", "out"]) == 0
    assert linreg_check.start("set", key="out/set_key.py").data.equals(data + 1)


@pytest.mark.parametrize("name", ["set_key.py", "data/é.csv"])
def test_someone_elses_file_is_not_replaced(with_file, tmp_path, name):
    (tmp_path / "out" / "data").mkdir(parents=True)
    (tmp_path / "out" / name).write_text("mine")
    assert main(["assign", "own/set.md", "--out", "out"]) == 1
    assert [p.read_text() for p in (tmp_path / "out").rglob("*.*")] == ["mine"]


@pytest.mark.parametrize(
    ("listed", "words"),
    [
        ("[../spread.md]", "folder or below"),
        ("[set.md]", "cannot be handed out"),
        ("[gone.csv]", "is not in"),
        ("a.csv", "in brackets"),
    ],
)
def test_a_bad_list_of_files_is_refused(with_file, capsys, listed, words):
    with_file.write_text(with_file.read_text("utf-8").replace("[data/é.csv]", listed), "utf-8")
    assert main(["assign", "own/set.md", "--out", "out"]) == 1
    assert words in capsys.readouterr().err


def test_an_edited_set_is_found_below_its_course_and_hands_out_its_key(tmp_path, monkeypatch):
    text = (ROOT / "solutions" / "least_squares.md").read_text("utf-8")
    edited = tmp_path / "solutions" / "least_squares.md"
    edited.parent.mkdir()
    edited.write_text(text.replace("215", "205"), "utf-8")
    (tmp_path / "_toc.yml").touch()
    monkeypatch.chdir(edited.parent)
    assert solution_file.find("least_squares") == edited
    # As if the copy were installed and synced.
    monkeypatch.setattr(work, "KEYS", tmp_path)
    (tmp_path / "least_squares.py").write_text(solution_file.load(edited).key_text, "utf-8")
    assert main(["assign", "least_squares", "--out", "out"]) == 0
    assert "205" in (edited.parent / "out" / "least_squares_key.py").read_text("utf-8")


@pytest.fixture
def coffee(tmp_path):
    for name, fence, language in [
        ("coffee.md", "`" * 5, "markdown"),
        ("prices.csv", "```", "text"),
    ]:
        text = re.search(rf"{fence}{language}\n(.*?){fence}", MANUAL, re.DOTALL)[1]
        (tmp_path / name).write_text(text, "utf-8")
    (tmp_path / "class.csv").write_text("id,name\ns1,Ann\n../s2,Bo\n")
    return tmp_path / "coffee.md"


def test_the_guides_example_works(coffee, tmp_path, monkeypatch):
    for command in re.findall(r"^linreg (assign [^#]*)", MANUAL, re.MULTILINE):
        assert main(command.split()) == 0
    (tmp_path / "prices.csv").unlink()
    monkeypatch.chdir(tmp_path / "solved")
    solved = run("coffee.ipynb")
    assert "3 of 3" in repr(solved.summary())
    verdict = solved.check(variance=solved.data.pence.var() * 4)
    assert verdict.cause == "stopping at the sum of squares"
    assert "“Variance and standard deviation” in the variance lesson" in verdict.message


def test_a_roster_gives_each_student_their_own_exam(coffee, tmp_path):
    with (tmp_path / "class.csv").open("a") as roster:
        roster.writelines(f"t{number},Cy\n" for number in range(20))
    command = ["assign", "coffee.md", "--no-check", "--roster", "class.csv", "--out", "exams"]
    assert main(command) == 0
    for student, folder in [("s1", "s1"), ("../s2", "%2E.%2Fs2"), ("t19", "t19")]:
        copy = tmp_path / "exams" / folder
        assert sorted(path.name for path in copy.iterdir()) == ["coffee.ipynb", "prices.csv"]
        dealt = solution_file.load(coffee).paper(student).tables["data"]
        assert run(copy / "coffee.ipynb").data.to_dict() == dealt.to_dict()
    assert main([*command, "--student", "s1"]) == 1


def test_assigning_again_warns_if_the_data_could_change(coffee, capsys):
    text = coffee.read_text("utf-8")
    for edited, warns in [(text, False), (text, False), (text.replace("4 * r", "5 * r"), True)]:
        coffee.write_text(edited, "utf-8")
        assert main(["assign", "coffee.md", "--out", "out"]) == 0
        assert ("other data" in capsys.readouterr().err) == warns


def test_a_key_file_of_release_1_still_checks():
    started = linreg_check.start("spread", "s1", key=str(ROOT / "tests" / "release_1_key.txt"))
    assert started.check(variance=started.data.celsius.var(ddof=0)).cause == "dividing by n"
