"""What a solution file's key cells use to declare a set's data and questions."""

import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar

from .mistake import Mistake, Wrong

F = TypeVar("F", bound=Callable[..., Any])

# For `without=`: calls that fit a whole model.
FITTERS = ("polyfit", "linregress", "LinearRegression", "lstsq", "OLS", "ols", "fit", "lin_reg")


@dataclass(frozen=True)
class Expected:
    right: Any
    wrongs: tuple[Wrong, ...] = ()
    accepted: tuple[Any, ...] = ()  # what other fair routes give

    def also(self, *wrongs: Wrong) -> "Expected":
        """More mistakes, which change nobody's data. One is not reported where it is ambiguous."""
        late = [replace(wrong, steers=False) for wrong in expect(self.right, *wrongs).wrongs]
        return replace(self, wrongs=(*self.wrongs, *late))

    def accept(self, *values: Any) -> "Expected":
        """Also count these as right, as when the prompt allows working from a rounded number."""
        return replace(self, accepted=(*self.accepted, *values))


def expect(right: Any, *wrongs: Wrong) -> Expected:
    """The right answer, then what each mistake to be recognised would give."""
    if not all(isinstance(wrong, Wrong) for wrong in wrongs):
        raise TypeError("Write each mistake as wrong(...), mistake(data) or mistake.gives(value).")
    return Expected(right, wrongs)


@dataclass(frozen=True)
class Question:
    name: str
    kind: Literal["value", "function", "choice", "written"]
    points: float = 1
    hints: Sequence[str] = ()
    solve: Callable[..., Any] = lambda: None
    decimals: int | None = None
    tolerance: float = 1e-6
    cases: Callable[..., Any] = lambda draw: ()
    without: Collection[str] = ()
    wrong_options: Mapping[str, Mistake] = field(default_factory=dict)
    also_try: Sequence[Callable[..., Any]] = ()
    lesson: str = ""

    @property
    def needs(self) -> list[str]:
        """The tables and earlier questions that the right answer is worked out from."""
        return [] if self.kind == "function" else list(inspect.signature(self.solve).parameters)

    def expected(self, *arguments: Any) -> Expected:
        result = self.solve(*arguments)
        if not isinstance(result, Expected):
            return Expected(result)
        if result.accepted and self.kind != "value":
            raise ValueError(f"{self.name}: only a value can accept other answers.")
        wrongs = [replace(w, mistake=w.mistake.in_lesson(self.lesson)) for w in result.wrongs]
        return replace(result, wrongs=tuple(wrongs))


class Key:
    """A set's data recipes and questions. Each decorator takes its name from the function."""

    def __init__(self, lesson: str = "") -> None:
        self.lesson = lesson  # holds the section that a mistake names, unless it says otherwise
        self.tables: dict[str, Callable[..., Any]] = {}
        self.questions: dict[str, Question] = {}

    def table(self, recipe: F) -> F:
        """A function from a random stream to a DataFrame, or to None to ask for another draw."""
        self._require_new(recipe.__name__)
        self.tables[recipe.__name__] = recipe
        return recipe

    def value(
        self,
        *bare: object,
        hints: Sequence[str] = (),
        decimals: int | None = None,
        tolerance: float = 1e-6,
        points: float = 1,
    ) -> Callable[[F], F]:
        """One or more numbers: from code, or by hand if `decimals` is given."""
        if bare:
            raise ValueError("Write @key.value() with brackets, and name anything inside them.")
        return self._asks("value", points, hints, decimals=decimals, tolerance=tolerance)

    def function(
        self,
        *,
        cases: Callable[..., tuple[Any, ...]],
        also_try: Sequence[Callable[..., tuple[Any, ...]]] = (),
        hints: Sequence[str] = (),
        without: Collection[str] = (),
        tolerance: float = 1e-6,
        points: float = 1,
    ) -> Callable[[F], F]:
        """A function that calls nothing named in `without`.

        It is tried on several draws from `cases`, and on one from each of `also_try`.
        """
        details = {
            "cases": cases,
            "also_try": tuple(also_try),
            "without": without,
            "tolerance": tolerance,
        }
        return self._asks("function", points, hints, **details)

    def choice(
        self, *, wrong: Mapping[str, str | Mistake], hints: Sequence[str] = (), points: float = 1
    ) -> Callable[[F], F]:
        """One option of several. `wrong` says why each of the others fails."""
        if not isinstance(wrong, Mapping):
            raise ValueError('`wrong` gives a reason for each option, as in {"a": "Because …"}.')
        options = {
            option.lower(): why if isinstance(why, Mistake) else Mistake(f"option {option}", why)
            for option, why in wrong.items()
        }
        options = {option: why.in_lesson(self.lesson) for option, why in options.items()}
        return self._asks("choice", points, hints, wrong_options=options)

    def written(self, name: str, *, hints: Sequence[str] = (), points: float = 1) -> None:
        """A few sentences, for a person to mark."""
        self._add(Question(name, "written", points, hints))

    def _asks(
        self, kind: Any, points: float, hints: Sequence[str], **details: Any
    ) -> Callable[[F], F]:
        def register(solve: F) -> F:
            name = solve.__name__
            self._add(Question(name, kind, points, hints, solve, lesson=self.lesson, **details))
            return solve

        return register

    def _add(self, question: Question) -> None:
        self._require_new(question.name)
        if isinstance(question.hints, str) or isinstance(question.without, str):
            raise ValueError(f"`hints` and `without` of {question.name} must be lists of strings.")
        if not (isinstance(question.points, int | float) and question.points > 0):
            raise ValueError(f"The points of {question.name} must be a number above zero.")
        for name in question.needs:
            earlier = self.questions.get(name)
            if name not in self.tables and not (earlier and earlier.kind == "value"):
                raise ValueError(
                    f"{question.name} takes {name}, which is not a table or an earlier value."
                )
        self.questions[question.name] = question

    def _require_new(self, name: str) -> None:
        if not name.isidentifier() or name in ("work", "key"):
            raise ValueError(f"{name!r} cannot name a question or a table. Use a Python name.")
        if name in self.tables or name in self.questions:
            raise ValueError(f"The key defines {name} twice.")
