"""What a saved notebook carries in its metadata: whose it is, and the code that passed."""

from typing import Any

from rd_widgets.progress.record import Progress

_KEY = "rd_widgets"


def check_metadata(progress: Progress, key: str, passed_code: str) -> dict[str, Any]:
    """For the output of a check, which stays in the notebook whatever happens to other cells."""
    owner = {"name": progress.name, "ids": sorted(progress.ids)}
    return {_KEY: {"owner": owner, "passed": {key: passed_code} if passed_code else {}}}


def passed_code_in(notebook: Any, key: str) -> str:
    found = ""
    for cell in notebook["cells"]:
        for output in cell.get("outputs", ()):
            found = output.get("metadata", {}).get(_KEY, {}).get("passed", {}).get(key, found)
    return found
