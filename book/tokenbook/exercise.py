"""Check a learner's function by what it does, and say what probably went wrong."""

import inspect
import math
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple

from markupsafe import Markup

from tokenbook import markup
from tokenbook.brief import brief, is_shortened
from tokenbook.markup import tag
from tokenbook.watching import noting_calls

Function = Callable[..., Any]
WATCHED_CASES = 3  # watching slows a function down, and the first cases are small


class Case:
    """Arguments for the learner's function, and the result that they should give.

    Where several results are right, `accept` judges one and `expected` is an example.
    `shown` describes arguments that are too big to print. With `copy=False` they are
    passed as they are, which suits a whole vocabulary. `hint` says what is special about
    this case, for a failure that looks like none of the known mistakes.
    """

    def __init__(
        self,
        *arguments: Any,
        expected: Any,
        accept: Callable[[Any], bool] | None = None,
        shown: str = "",
        copy: bool = True,
        hint: str = "",
    ) -> None:
        self.arguments = arguments
        self.expected = expected
        self.hint = hint
        self._accept = accept
        self._shown = shown
        self._copy = copy

    def call(self, function: Function) -> Any:
        """What `function` returns, or the exception that it raises."""
        try:
            result = function(*(deepcopy(self.arguments) if self._copy else self.arguments))
            return list(islice(result, 10**6)) if isinstance(result, Iterator) else result
        except (Exception, SystemExit) as error:
            return error

    def accepts(self, result: Any) -> bool:
        """Whether a result is right."""
        if isinstance(result, BaseException):
            return False
        try:
            return (
                bool(self._accept(result)) if self._accept else same(result, self.expected)
            )
        except (TypeError, ValueError, LookupError, AttributeError):
            return False  # it has the wrong shape altogether

    def describe(self, name: str) -> str:
        """The call, as a verdict shows it."""
        return f"{name}({self._shown or ', '.join(map(brief, self.arguments))})"

    def contrast(self, result: Any) -> dict[str, str]:
        """What was expected and what came. Of long results, the part that differs."""
        expected, place = self.expected, ""
        while not self._accept and (is_shortened(expected) or is_shortened(result)):
            ours, theirs = _parts(expected), _parts(result)
            if not (ours and theirs) or same(ours, theirs):
                break
            for key in ours | theirs:
                expected, result = ours.get(key, _ABSENT), theirs.get(key, _ABSENT)
                if not same(expected, result):
                    place += f"[{brief(key)}]"
                    break
        facts = {"Expected": brief(expected), "Got": brief(result)}
        return {"First differs at": place} | facts if place else facts


class _Absent:
    def __repr__(self) -> str:
        return "(nothing there)"


_ABSENT = _Absent()


def _parts(value: Any) -> dict[Any, Any]:
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    return dict(value) if isinstance(value, Mapping) else {}


def same(a: Any, b: Any) -> bool:
    """Equal, give or take rounding and the kind of sequence, array or dictionary."""
    a, b = (value.tolist() if hasattr(value, "tolist") else value for value in (a, b))
    if isinstance(a, BaseException) or isinstance(b, BaseException):
        return type(a) is type(b)
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, Mapping) and isinstance(b, Mapping):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    if isinstance(a, int | float) and isinstance(b, int | float):
        return (
            math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-9)
            if float in (type(a), type(b))
            else a == b
        )
    return (a == b) is True


@dataclass(frozen=True)
class Verdict:
    """The outcome of a check: a headline, some labelled facts, and a hint."""

    passed: bool
    headline: str
    facts: dict[str, str] = field(default_factory=dict)
    hint: str = ""

    def html(self) -> Markup:
        """The verdict as the page shows it."""
        facts = [
            tag("div", tag("span", label), markup.text(fact), class_="tb-fact")
            for label, fact in self.facts.items()
        ]
        # Hints mark their code with backticks.
        words = [
            markup.text(part) if i % 2 else part
            for i, part in enumerate(self.hint.split("`"))
        ]
        return tag(
            "div",
            tag("b", "✓ " if self.passed else "✗ ", self.headline),
            *facts,
            tag("div", tag("b", "Hint: "), *words) if self.hint else "",
            class_="tb-verdict tb-pass" if self.passed else "tb-verdict",
        )

    def _repr_html_(self) -> str:
        return markup.styled(self.html())

    def __repr__(self) -> str:
        facts = [f"{label}: {fact}" for label, fact in self.facts.items()]
        return "\n".join(filter(None, [self.headline, *facts, self.hint]))


class Mistake(NamedTuple):
    """A typical wrong answer, and what to tell someone whose function acts like it."""

    function: Function
    hint: str
    raises: type[Exception] | None

    def explains(self, passed: Sequence[Case], case: Case, result: Any) -> bool:
        """Whether this mistake passes those cases too, and then fails in the same way."""
        own = case.call(self.function)
        if isinstance(own, BaseException) and type(own) is not self.raises:
            return False
        return (
            same(own, result)
            and not case.accepts(own)
            and all(earlier.accepts(earlier.call(self.function)) for earlier in passed)
        )


class Exercise:
    """Call it on a learner's function to get a Verdict. Make one with `exercise`."""

    def __init__(
        self,
        cases: Callable[[], Iterable[Case]],
        hint: str,
        without: Sequence[Any] = (),
        helpers: Sequence["Exercise"] = (),
    ) -> None:
        self.name = cases.__name__
        self.cases = cases
        self.hint = hint
        self.without = without
        self.helpers = helpers
        self.mistakes: list[Mistake] = []
        self.solved = False  # by the last answer that it was given

    def mistake[F: Function](
        self, hint: str, *, raises: type[Exception] | None = None
    ) -> Callable[[F], F]:
        """Register the decorated function as a typical wrong answer.

        If it goes wrong by raising an error, `raises` must say which.
        """

        def register(function: F) -> F:
            self.mistakes.append(Mistake(function, hint, raises))
            return function

        return register

    def __call__(self, function: Function) -> Verdict:
        """Judge the helpers that are defined beside `function`, and then the function."""
        verdict = self._judge_with_helpers(function)
        self.solved = verdict.passed
        return verdict

    def _judge_with_helpers(self, function: Function) -> Verdict:
        beside = getattr(inspect.unwrap(function), "__globals__", {})
        right: list[str] = []
        for check in [*self.helpers, self]:
            answer = function if check is self else beside.get(check.name)
            if not callable(answer):
                return missing(check.name)
            verdict = check.judge(answer)
            if not verdict.passed:
                so_far = {"Right so far": ", ".join(right)} if right else {}
                return replace(verdict, facts=so_far | verdict.facts)
            right.append(check.name)
        return (
            Verdict(True, f"{' and '.join(right)} are right.") if self.helpers else verdict
        )

    def judge(self, function: Function) -> Verdict:
        """Try one function on every case."""
        cases = list(self.cases())
        borrowed: list[str] = []
        for number, case in enumerate(cases):
            with noting_calls(self.without if number < WATCHED_CASES else (), borrowed):
                result = case.call(function)
            if not case.accepts(result):
                return self._failure(function, cases[:number], case, result)
        if borrowed:
            headline = "The results are right, but the library did the work."
            return Verdict(False, headline, {"It called": borrowed[0]}, self.hint)
        return Verdict(True, f"Right on all {len(cases)} inputs.")

    def _failure(
        self, function: Function, passed: list[Case], case: Case, result: Any
    ) -> Verdict:
        facts = {"Input": case.describe(self.name)}
        if isinstance(result, BaseException):
            file = getattr(getattr(function, "__code__", None), "co_filename", "")
            facts |= {"Expected": brief(case.expected)} | describe_error(result, file)
        else:
            facts |= case.contrast(result)
        if result is None or result is Ellipsis:
            return Verdict(False, "Your function returns nothing yet.", facts, self.hint)
        alike = (m.hint for m in self.mistakes if m.explains(passed, case, result))
        return Verdict(False, "Not yet.", facts, next(alike, case.hint or self.hint))


def exercise(
    hint: str, *, without: Sequence[Any] = (), helpers: Sequence[Exercise] = ()
) -> Callable[[Callable[[], Iterable[Case]]], Exercise]:
    """Make an Exercise from a function that yields Cases, simplest first.

    The function has the name of the one that the learner writes. `hint` is for a
    failure that looks like none of the known mistakes. `without` lists the modules,
    classes and functions that would do the task for the learner: an answer that runs
    any of them is refused. `helpers` check other functions in the same answer, first.
    """
    return lambda cases: Exercise(cases, hint, without, helpers)


def missing(name: str) -> Verdict:
    """The verdict on an answer that lacks one of its functions."""
    return Verdict(False, f"The check looks for a function called {name}.")


def describe_error(error: BaseException, file: str) -> dict[str, str]:
    """Name an error, and the last line that it passed through in the learner's file."""
    if isinstance(error, SyntaxError):
        line = (error.text or "").strip()
        return {
            "Error": f"{type(error).__name__}: {error.msg}",
            f"Line {error.lineno}": line,
        }
    facts = {"Error": f"{type(error).__name__}: {error}"[:300]}
    own = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
    return facts | {f"Line {frame.lineno}": frame.line or "" for frame in own[-1:]}
