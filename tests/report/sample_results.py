"""Results built by hand, so that the formats are tested apart from the prover."""

from dataclasses import replace

from pacproofs.audit.results import (
    Audit,
    NumberedResult,
    PaperResult,
    Standing,
    StepRepair,
    StepResult,
)
from pacproofs.notation.plain import read_claim, read_term
from pacproofs.outcome import Outcome, Verdict

THRESHOLD = "1/(4*eps) <= -1/log(1 - 2*eps)"
MARKUP = "<b>a</b> & &amp; [red]x[/red] | `y` *z* _w_ [l](u) $5$ \\n \x1b[31m\u202e\nend #"


def claim(text, *where, integers=()):
    return read_claim(text, where, integers)


def step(
    verdict, formula=None, *where, integers=(), at=None, link=0, fault=None, message="", **fields
):
    witness = None if at is None else {name: read_term(value) for name, value in at.items()}
    outcome = Outcome(Verdict(verdict), witness, link, fault and read_term(fault), message=message)
    checked = formula and claim(formula, *where, integers=integers)
    return StepResult(fields.pop("id", "claim"), outcome, checked, **fields)


def sliver(**fields):
    repair = StepRepair(
        claim(THRESHOLD, "0 < eps <= 0.398406"), "holds for ε ≤ 0.398406; fails from 0.398407"
    )
    at = {"eps": "0.398408"}
    return step("refuted", THRESHOLD, "0 < eps < 0.39841", at=at, repairs=(repair,), **fields)


def cone(**fields):
    text, where = "tan(pi*eps)^(d - 1) <= (2*pi*eps)^(d - 1)", ("0 < eps < 1/2", "d >= 2")
    repaired = claim(text, *where, "eps <= 1/4", integers=["d"])
    repairs = (StepRepair(repaired, "holds for ε ≤ 1/4", recorded=True),)
    at = {"d": "2", "eps": "0.45"}
    return step("refuted", text, *where, integers=["d"], at=at, repairs=repairs, **fields)


def audit_of(steps, results=(), affects=None, title="On cones"):
    placed = [
        replace(each, paper="Notes", file="notes.py", line=line)
        for line, each in enumerate(steps, 10)
    ]
    return Audit([PaperResult("Notes", title, "notes.py")], placed, list(results), affects or {})


def paper():
    """A step of every verdict."""
    under = {"assumed": ("sector",), "failed": ("cone",), "repaired": ("cone",)}
    under["failing_premises"] = ("cone",)
    holds_if = "holds if 1 assumed step does"
    results = [
        NumberedResult("Notes", "Lemma 4", Standing.HOLDS, "is proved", ("tan",)),
        NumberedResult("Notes", "Theorem 1", Standing.HOLDS, holds_if, ("bound",), **under),
    ]
    lemma, theorem = {"result": "Lemma 4"}, {"result": "Theorem 1"}
    steps = [
        step("proved", "tan(x) <= 2*x", "0 <= x <= pi/4", id="tan", states=results[0], **lemma),
        step(
            "assumed",
            id="sector",
            label="sector",
            text="The cone holds the sector.",
            assumed="geometry",
            evidence="held on 40 instances",
            **theorem,
        ),
        cone(
            id="cone",
            label="cone",
            erratum="Lemma 4 is used outside its range",
            cause="Lemma 4 needs πε ≤ π/4",
            rests_on=("tan",),
            **theorem,
        ),
        step(
            "proved",
            "d >= 1",
            "d >= 2",
            id="bound",
            states=results[1],
            rests_on=("sector", "cone"),
            **theorem,
        ),
        sliver(id="threshold", label="threshold"),
        step(
            "undefined",
            "1/(d - 1) <= 1",
            "d >= 1",
            integers=["d"],
            at={"d": "1"},
            fault="1/(d - 1)",
            id="pole",
        ),
        step("vacuous", "x < 0", "x > 1", "x < 0", id="empty"),
        step("gap", "P <= 1/2", "0 <= P <= 1", at={"P": "1"}, id="half"),
        step(
            "tested",
            "sin(x) <= x",
            "x > 0",
            message="tried 100 points",
            id="sine",
            rests_on=("tan",),
        ),
        step("unread", text=r"\ln 1/\delta \le m", message="two readings", id="log"),
        step("error", text="x <", message="x <\n   ^ a side is missing", id="typo"),
    ]
    return audit_of(steps, results, {"cone": ("Theorem 1 still holds",)})


def paper_full_of_markup():
    """`MARKUP` in every place where a user's text can stand."""
    text = dict.fromkeys(("label", "result", "text", "cause", "evidence", "assumed"), MARKUP)
    steps = [
        sliver(id="a" + MARKUP, erratum=MARKUP, notes=(MARKUP,), **text),
        *(
            step(verdict, id=verdict + MARKUP, message=MARKUP, rests_on=("a" + MARKUP,), **text)
            for verdict in ("assumed", "tested", "unread", "error")
        ),
    ]
    steps = [replace(each, paper=MARKUP, file=MARKUP, line=1) for each in steps]
    failed = ("a" + MARKUP,)
    result = NumberedResult(
        MARKUP, MARKUP, Standing.OPEN, MARKUP, failed=failed, failing_premises=failed
    )
    papers = [
        PaperResult(MARKUP, MARKUP, MARKUP, (MARKUP,), texts={MARKUP: MARKUP.replace("\n", " ")})
    ]
    return Audit(papers, steps, [result], {"a" + MARKUP: (MARKUP,)})
