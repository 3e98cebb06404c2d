"""A student's own table gives the right fit, or an error that names the true cause."""

import io

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal

import linreg_helpers as lr
from linreg_helpers import reader, template
from linreg_helpers.own_data import examine, read_table

LIMITS = {"area": (10, 500), "rent": (100, 10_000)}
FLATS = """\
flat,town,area,rent
A,Köln,48.5,780
B,Bonn,72,1140
C,Köln,35.5,640
D,,60,990
E,Bonn,91.5,1420
F,Köln,64,
G,Ulm,56.5,810
H,Bonn,83,1190
I,Köln,41,745
J,Ulm,104.5,1510
K,Bonn,67.5,960
L,Köln,77,1260
"""


def flats(text=FLATS):
    return pd.read_csv(io.StringIO(text))


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("area,rent\n48.5,1140\n72,\n", {}),
        (
            "\ufeffFlats;\r\n;\r\nRent;AREA\r\n1.140;48,5\r\n;\r\n?;72\r\n",
            {"decimal": ",", "thousands": "."},
        ),
        ('note\tarea\trent\n"a\tb"\t 48.5\t1,140\n\t72\t?\n', {"thousands": ","}),
        ("  area   rent\n  48.5   1140\n  72     ?\n", {}),
        ('note,area,rent\n"two\nlines",48.500,1140\n,72,999.0\n', {}),
        ("area;rent\n48,5;1\u202f140\n72;999,00\n", {"decimal": ",", "thousands": " "}),
        ("By area, rent\n\nflat,area,rent\nA,48.5,1140\nB,72,\nSource: me\n", {"skip": 6}),
    ],
)
def test_files_as_people_save_them(text, settings):
    table = read_table(text, LIMITS, missing=["?", 999], **settings)
    assert_array_equal(table, [[48.5, 1140], [72, np.nan]])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("area;rent\n48;1.140", "Line 2, rent: '1.140' could hold"),
        ('area,rent\n48,"1,140"', "Line 2, rent: '1,140' could hold"),
        ("area;rent\n48,5;780", "Line 2, area: '48,5' is not a number"),
        ("area,rent\n\n48,5,780", "Line 3 does not split"),
        ('area,rent\n"48,780\n50,800', "Line 2 does not split"),
        ("area,rent\n48,-999", "outside your limits"),
        ("size,rent\n48,780", r"names \['area'\]. Check your spelling"),
        ("area,rent,Area\n48,780,3", "names 'area' twice"),
        ("area,rent\nlarge,780", "area holds words.*'area': str"),
        ("area,rent\n", "no rows"),
        ("area,rent\nm2,euros\n48,780", r"not a case, pass skip=\[2\]"),
    ],
)
def test_a_doubtful_cell_stops_the_reader(text, words):
    with pytest.raises(ValueError, match=words):
        read_table(text, LIMITS)


def test_a_file_is_read_by_its_name_and_its_columns_by_theirs(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    path = tmp_path / "flats.csv"
    path.write_text(FLATS, "cp1252")
    for file, reason in [
        (path, 'encoding="cp1252"'),
        ("flats.csv", "one folder up"),
        ("houses.csv", "no file 'houses.csv'"),
        ("flats.xlsx", "is a spreadsheet"),
        (flats(), "pass it to examine"),
    ]:
        with pytest.raises((ValueError, FileNotFoundError), match=reason):
            read_table(file, LIMITS)
    table = read_table("../flats.csv", ["town", "rent"], encoding="cp1252")
    assert table.loc[2].tolist() == ["Köln", 780]


@pytest.mark.parametrize(
    "row",
    [
        *(f"{label},,801,11445" for label in ["Totals", "Grand Total", "SUM:", "Gesamt", ""]),
        ",Total,,11445",
        "Average,,66.75,1040.45",
    ],
)
def test_a_summary_row_is_never_taken_for_a_case(row):
    with pytest.raises(ValueError, match=r"Line 14 looks like a summary.*skip=\[14\]"):
        read_table(FLATS + row, LIMITS)
    assert read_table(FLATS + row, LIMITS, skip=[14]).equals(read_table(FLATS, LIMITS))
    with pytest.raises(ValueError, match=r"row 12 looks like a summary.*drop\(\[12\]\)"):
        examine(flats(FLATS + row), "rent", "area")


def test_a_case_that_looks_like_a_summary_can_be_kept():
    table = read_table(FLATS.replace("L,", "Mean,"), LIMITS, keep=[13])
    assert examine(table, "rent", "area").n == 11


@pytest.mark.parametrize("name", ["automobile", "engel", "galton", "iris", "penguins"])
def test_real_tables_are_read_as_pandas_reads_them(name):
    expected = lr.load(name).select_dtypes("number")
    assert_allclose(read_table(lr.data_path(name), list(expected), missing="?"), expected)


@pytest.mark.parametrize(
    "table",
    [flats(), read_table(FLATS.replace("C,Köln", "C, ko\u0308ln"), LIMITS | {"town": str})],
    ids=["from pandas", "from read_table"],
)
def test_groups_and_gaps_give_the_right_fit(table, capsys):
    model = examine(table, "rent", ["town", "area"])  # Ulm has only two rows
    fit = sm.OLS.from_formula("rent ~ town + area", flats()).fit(cov_type="HC3", use_t=True)
    assert_allclose(model.coefficients, fit.params)
    printed = capsys.readouterr().out
    low, high = fit.conf_int().loc["town[T.Ulm]"]
    assert f"Ulm vs Bonn\n  slope {(low + high) / 2:.4g} ± {(high - low) / 2:.3g}" in printed
    assert "12 read, 10 used" in printed
    misses = fit.get_influence().resid_press
    assert f"cross-validated: {np.sqrt(np.mean(misses**2)):.4g}" in printed


def test_the_first_listed_group_is_the_baseline():
    table = read_table(FLATS, {"rent": (0, 9000), "town": ["Ulm", "Bonn", "Köln"]})
    assert examine(table, "rent", "town").intercept == pytest.approx((810 + 1510) / 2)
    with pytest.raises(ValueError, match="Line 8, town: 'Ulm' is not among"):
        read_table(FLATS, {"town": ["Bonn", "Köln"]})
    with pytest.raises(ValueError, match="Line 5, town: 'n/a' may be a gap"):
        read_table(FLATS.replace("D,", "D,n/a"), {"town": str})


@pytest.mark.parametrize(
    ("table", "response", "predictors", "reason"),
    [
        (flats(), "rent", "size", "one column called 'size'"),
        (flats(), "rent", ["rent", "area"], "each once"),
        (flats(), "town", "area", "the response must be a number"),
        (
            flats().astype({"town": "category"}).assign(area=None),
            "rent",
            ["area", "town"],
            "No row",
        ),
        (flats().head(5), "rent", "area", "Too few rows"),
        (flats(FLATS.replace("J,Ulm", "J,Ulmm")), "rent", "town", "only one row.*'Ulm' on row 6"),
        (flats(FLATS.replace("C,Köln", "C,köln")), "rent", "town", "both 'Köln' and 'köln'"),
        (flats(FLATS.replace("D,", "D,?")), "rent", "town", "may mark a gap"),
        (flats(FLATS.replace("64,", "64,?")), "rent", "area", "rent holds text.*na_values"),
        (flats().assign(top=lambda t: t.area > 100), "rent", "top", "row 9 alone fixes"),
        (flats().replace(72, -np.inf), "rent", "area", "area has 1 infinite"),
    ],
)
def test_examine_names_the_cause(table, response, predictors, reason):
    with pytest.raises(ValueError, match=reason):
        examine(table, response, predictors)


def test_the_calls_in_the_first_releases_notebooks_still_work():
    table = reader.read_table(FLATS, limits=LIMITS, decimal=".", thousands=None, missing=["?"])
    complete = flats().dropna(subset="rent")
    slope = np.polyfit(complete["area"], complete["rent"], 1)[0]
    assert template.examine(table, "rent", ["area"]).slope == pytest.approx(slope)
