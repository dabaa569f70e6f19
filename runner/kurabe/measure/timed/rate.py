"""A rate that the command prints, such as `1,234.5 tokens/s`."""

import re
from contextlib import suppress

from kurabe.errors import InputError
from kurabe.reading.numbers import parse_number

MAX_PATTERN = 500
# Past this, every other figure is dropped, so that those kept still span the whole command.
MOST_RATES = 2000
_NUMBER = r"\d[\d.,]{0,30}(?:e[+-]?\d{1,3})?"
_OTHER_FIGURE = rf"(?:step|iter|iteration|epoch|loss|lr)[ \t:=]{{1,20}}{_NUMBER}(?:/\d{{1,12}})?"
_COLOURS = re.compile(r"\x1b\[[0-9;]{0,20}[A-Za-z]")


class RateLog:
    """`text` is the words beside the figure, or a regular expression whose one group is the figure."""

    def __init__(self, text: str, unit: str | None) -> None:
        if not 0 < len(text := text.strip()) <= MAX_PATTERN:
            raise InputError(f"--rate takes 1 to {MAX_PATTERN} characters, such as tokens/s")
        self.text, self.rates = text, list[float]()
        # Whether the words were met between two figures, either of which could be the rate.
        self.ambiguous = False
        self._seen, self._every = 0, 1
        self._pattern = _expression(text) if "(" in text else _beside(text)
        if unit is None and "(" in text:
            raise InputError("--rate is a regular expression, so say what it counts: --unit tokens/s")
        self.unit = unit or re.sub(r"(?:/|[ _]per[ _])s(?:ec(?:ond)?)?$", "/s", text.rstrip(":= "))

    def feed(self, lines: str) -> None:
        for match in self._pattern.finditer(_COLOURS.sub("", lines).replace("\r", "\n")):
            if match.lastgroup == "_between":
                self.ambiguous = True
                continue
            figure = next(filter(None, match.groups()), "").rstrip(".,")
            with suppress(ValueError):
                # Programs print a decimal point, so 1,234 is over a thousand.
                if 1e-9 < (rate := parse_number(figure, ".")) < 1e15:
                    self._keep(1 / rate if match.lastgroup == "_inverse" else rate)

    def _keep(self, rate: float) -> None:
        if self._seen % self._every == 0:
            self.rates.append(float(f"{rate:.10g}"))
        self._seen += 1
        if len(self.rates) > MOST_RATES:
            self.rates, self._every = self.rates[::2], self._every * 2


def _expression(text: str) -> re.Pattern[str]:
    try:
        pattern = re.compile(text, re.MULTILINE)
    except (re.error, OverflowError) as error:
        raise InputError(
            f"--rate is no regular expression ({error}); mend it, or give just the unit"
        ) from None
    if pattern.groups != 1:
        raise InputError(r'--rate needs one group, around the figure, as in "speed=([\d.]+)"')
    return pattern


def _beside(text: str) -> re.Pattern[str]:
    """`tokens/s: 12`, `tokens/s 12` or `12 tokens/s`. A slow progress bar turns `it/s` into `s/it`."""
    words = text.rstrip(":= ")
    label, before = re.escape(words), r"(?<![\w.,+-])"
    # In `step 5 tokens/s: 12` the label goes with the figure after it. `12k` is not read as 12.
    after = r"""["']?[ \t]{0,20}[:=][ \t]{0,20}["']?"""
    gap, figure = r"[ \t]{1,20}", rf"({_NUMBER})(?![\w.,]*[kM]\b)"
    forms = [
        rf"\b{_OTHER_FIGURE}{gap}{label}{gap}{figure}",
        rf"{before}(?P<_between>{_NUMBER}[kM]?[ \t]{{0,20}}{label}){gap}(?=\d)",
        rf"(?<![a-z]){label}(?:{after}|{gap}){figure}",
        rf"{before}({_NUMBER})[ \t]{{0,20}}{label}(?![a-z]|{after}\d)",
    ]
    if words.endswith("/s"):
        forms.append(rf"{before}(?P<_inverse>{_NUMBER}) ?s/{re.escape(words[:-2])}(?![a-z])")
    return re.compile("|".join(forms), re.IGNORECASE)
