"""A small set that is quick to grade, and ways to reach its marking page."""

import subprocess
import sys
from contextlib import contextmanager

from grading_support import Term

from linreg_course.marking import server
from linreg_course.marking.access import Access
from linreg_course.marking.desk import Desk
from linreg_course.marking.share import Share

SET = """# Means

```{key}
import pandas as pd
from linreg_check import Key

key = Key()

@key.table
def data(draw):
    return pd.DataFrame({"x": draw.randint(100, 999, 4)})

@key.value(hints=["Add."])
def total(data):
    return data.x.sum()

key.written("why", points=2, hints=["Think."])
```

### 1. Add up

Find the sum of `x`.

```{answer}
total = work.data.x.sum()
```

### 2. Explain

Why is $\\bar x$ the balance point?

```{answer}
why = "The deviations cancel."
```

:::{solution}
One point for deviations, and one for their sum.
:::
"""


def answer(student, text, total="0"):
    """A notebook's cells. With `total` as code that was never run, it is listed for review."""
    start = f"import linreg_check\nwork = linreg_check.start('means', student={student!r})"
    return [start, f"total = {total}\nwork.check(total=total)", f"work.check(why={text!r})"]


class Class(Term):
    def __init__(self, root, capsys):
        super().__init__(root, capsys)
        (root / "means.md").write_text(SET, "utf-8")

    def grade(self, *arguments, **options):
        return super().grade(*arguments, solution=self.root / "means.md", **options)

    def hand_in(self, **texts):
        return self.grade({f"{who}.ipynb": answer(who, text) for who, text in texts.items()})


class Marker:
    """The page's requests, with no browser."""

    def __init__(self, out, name="ann", share="1/1"):
        self.desk, self.access = Desk(out, name, Share.parse(share)), Access(8123)
        self.client = server.application(self.desk, self.access).test_client()
        self.origin = "http://127.0.0.1:8123"
        self.client.get(self.access.address)

    def get(self, path, **headers):
        return self.client.get(f"{self.origin}{self.access.path}/{path}", headers=headers)

    def post(self, path, body, **headers):
        address = f"{self.origin}{self.access.path}/{path}"
        return self.client.post(address, json=body, headers=headers or {"Origin": self.origin})

    def cases(self, question="why"):
        """By student. The review list has no question."""
        piles = [pile for pile in self.get("piles").json["piles"] if pile["question"] == question]
        return {c["who"]: c for pile in piles for card in pile["cards"] for c in card["cases"]}

    def give(self, case, points, **headers):
        mark = {"case": case["id"], "points": points, "comment": "", "replaces": case["replaces"]}
        return self.post("marks", [mark], **headers)

    def finish(self):
        response = self.post("finish", {})
        assert response.status_code == 200, response.text
        return "\n".join(response.json["news"])


@contextmanager
def command(*words):
    """`linreg mark` in a process of its own. Yields that, and the address that it printed."""
    words = [sys.executable, "-m", "linreg_course", "mark", *words]
    with subprocess.Popen(words, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process, next(x for x in process.stdout if x.startswith("Mark at")).split()[-1]
        finally:
            process.kill()
