"""Read numbers and formulas back from the text of a question, as a student sees it."""

import math
import re
from functools import cache

import numpy as np

NUMBER = re.compile(
    r"(?P<operator>[+-] )?(?<![A-Z\d.])(?P<number>-?(?:"
    r"\\sqrt\{(?:\\tfrac\{\d+\}\{\d+\}|\d+)\}|\\tfrac\{\d+\}\{\d+\}"
    r"|(?:[\d.]+ \\times )?10\^\{-\d+\}|\d+(?:,\d{3})*(?:\.\d+)?))"
)
BOX = re.compile(r"\\boxed\{(.*?)\}(?: \\, w\^\*)?\$")
NO_NUMBER = re.compile(r"_\d|_\{\d+\}|\^\d|\\tfrac12")


def evaluate(tex, **values):
    """The value of a formula, in which `\\alpha_0` is called a0."""
    return eval(compiled(tex), {"__builtins__": {}}, values)


@cache
def compiled(tex):
    for pattern, python in {
        r"\\boxed\{(.*)\}": r"\1",
        r"\\tfrac12": "(1/2)",
        r"\\tfrac\{(\d+)\}\{(\d+)\}": r"(\1/\2)",
        r"\\sqrt\{(.*?)\}": r"(\1)**0.5",
        r"\^\{(.*?)\}": r"**(\1)",
        r"\^": "**",
        r"\\times|\\,": "*",
        r"\\alpha": "a",
        r"_|(?<=\d),(?=\d)": "",
        r"(?<=[\d)])(?=[a-z])": "*",
    }.items():
        tex = re.sub(pattern, python, tex)
    return compile(tex.strip(), "formula", "eval")


def numbers(text):
    return [evaluate(found["number"]) for found in NUMBER.finditer(NO_NUMBER.sub("", text))]


def formulas(text):
    return re.findall(r"\$(.*?)\$", text)


class Printed:
    def __init__(self, variant):
        self.variant = variant
        self.question = "\n".join([variant.stem, *(part.text for part in variant.parts)])
        self.scheme = "\n".join(step.text for part in variant.parts for step in part.steps)
        self.given = np.array(numbers(self.question), dtype=float)
        self.boxed = [number for box in BOX.findall(self.scheme) for number in numbers(box)]

    def formula(self, pattern, **values):
        """The value of the formula that stands in the place of `...` in the pattern."""
        found = re.search(
            re.escape(pattern).replace(r"\.\.\.", "([^$]+?)"), self.question + self.scheme
        )
        return evaluate(found[1], **values)

    def unexplained(self, known):
        """The scheme's numbers that are none of these. One after + or - may have either sign."""
        known = {*known, *self.given.tolist(), -1, 0, 1, 2}
        strays = []
        for found in NUMBER.finditer(NO_NUMBER.sub("", self.scheme)):
            number = evaluate(found["number"])
            if number not in known:
                candidates = map(abs, known) if found["operator"] else known
                if not any(math.isclose(number, other, rel_tol=1e-4) for other in candidates):
                    strays.append(found[0])
        return strays

    def false_equations(self):
        """The scheme's equations whose purely numerical sides differ."""
        false = []
        for formula in formulas(self.scheme):
            sides = re.split(r"=|\\le|\\ge", formula)
            words = r"\\(boxed|tfrac|times|sqrt)"
            values = [evaluate(s) for s in sides if not re.search("[a-zA-Z]", re.sub(words, "", s))]
            if len(values) > 1 and not math.isclose(min(values), max(values)):
                false.append(formula)
        return false
