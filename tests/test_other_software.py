"""The appendix on other software: its traps' values, and what it says of R, against R itself."""

import re
import subprocess
from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sets_support import ROOT

PAGE = (ROOT / "book" / "other_software.md").read_text("utf-8")


def fences(kind):
    return "\n".join(re.findall(rf"^```{re.escape(kind)}\n(.*?)^```$", PAGE, flags=re.S | re.M))


@cache
def python_names():
    exec(fences("{code-cell}"), names := {})
    return names


@pytest.fixture
def in_r(tmp_path):
    """What R prints when it runs the page's code, and then some more."""
    python_names()["birds"].to_csv(tmp_path / "birds.csv", index=False)

    def run(more=""):
        script = f"{fences('r')}\ncat('\\f')\n{more}\n"
        command = ["Rscript", "-"]
        return subprocess.check_output(command, input=script, text=True, cwd=tmp_path).split("\f")

    return run


def test_the_traps_give_their_known_values():
    names = python_names()
    assert names["forced"].params["x"] == pytest.approx(6.9955357)
    assert_allclose(names["by_normal"], [1.5245866, 2.5560586])
    assert_allclose(names["by_helpers"], [1.3639114, 2.7167338])


@pytest.mark.full
def test_r_gives_the_numbers_that_the_page_says_it_does(in_r):
    model, result, test = (python_names()[name] for name in ("model", "result", "test"))
    quoted = {
        "confint(model)": model.confidence_intervals(),
        "nobs(model)": model.n,
        "sigma(model)": model.rse,
        "logLik(model)": result.llf,
        "AIC(model)": result.aic + 2,
        "BIC(model)": result.bic + np.log(model.n),
        "kappa(model.matrix(model), exact = TRUE)": result.condition_number,
    }
    assert [call for call in quoted if f"`{call}`" not in PAGE] == []
    right = quoted | {
        "coef(summary(model))": model.summary()[["estimate", "se", "t", "p"]],
        "unlist(anova(smaller, model)[2, 5:6])": test[:2],
        "length(coef(lm(year ~ flipper + flipper^2, birds)))": 2,
        "length(coef(lm(year ~ flipper + I(flipper^2), birds)))": 3,
        "length(coef(lm(flipper ~ factor(year), birds)))": 3,
        "summary(lm(y ~ x - 1, read.csv('points.csv')))$r.squared": python_names()[
            "forced"
        ].rsquared,
    }
    points = python_names()["points"].to_csv()
    lines = [f"writeLines('{points}', 'points.csv')"]
    lines += [f"cat(sprintf('%.17g', {call}), '\\n')" for call in right]
    printed = in_r("\n".join(lines))[1].splitlines()
    for (call, values), line in zip(right.items(), printed, strict=True):
        found = np.array(line.split(), dtype=float)
        assert_allclose(found, np.ravel(values, order="F"), rtol=1e-7, err_msg=call)


@pytest.mark.full
def test_r_prints_the_labels_that_the_page_says_it_does(in_r):
    printed = re.sub(r"[ \t]+", " ", in_r("plot(model, which = 2)")[0])
    labels = "Call,Residuals,Estimate,Std. Error,t value,Pr(>|t|),speciesGentoo:flipper"
    for label in labels.split(","):
        assert label in printed
        assert label in PAGE.replace(r"\|", "|")
    for line in repr(python_names()["model"]).splitlines()[-3:]:
        assert line in printed
