"""The answers of analyses and searches."""

import json
from types import SimpleNamespace
from typing import Any

from . import _native


class Report(SimpleNamespace):
    """An answer. Its attributes are the fields of the command's JSON, and `vars()` gives them as a dict."""

    def __repr__(self) -> str:
        known = (f"{name}={value!r}" for name, value in vars(self).items() if value is not None and name[0] != "_")
        return f"{type(self).__name__}({', '.join(known)})"


def fields_of(text: str) -> dict[str, Any]:
    """The fields of some JSON. Each object within it becomes a report."""
    report: Report = json.loads(text, object_hook=lambda fields: Report(**fields), parse_int=_native.parse_integer)
    return vars(report)
