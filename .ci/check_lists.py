"""Reads a folder of real text lists with no datasheets, and compares them with its `facts.json`."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

REQUIRED_PERCENT = 97

Json = dict[str, Any]


def read_units(oddsmith: str, path: Path) -> list[Json]:
    with tempfile.TemporaryDirectory() as no_datasheets:
        result = subprocess.run(
            [oddsmith, "import", str(path), "--format", "json"],
            env={**os.environ, "ODDSMITH_DATA": no_datasheets},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
    if result.returncode:
        sys.exit(f"{path.name}: {result.stderr}")
    units: list[Json] = json.loads(result.stdout)["units"]
    return units


def differences(unit: Json, fact: Json, names: list[str]) -> list[str]:
    models = sum(model["count"] for model in unit["models"])
    leads = names.index(unit["leads"]) if unit["leads"] else None
    pairs = {
        "points": (unit["points"], fact["points"]),
        # A null means that the list does not say.
        "models": (models, fact["models"] or models),
        "leads": (leads, fact.get("leads_index")),
    }
    return [
        f"{what} {found}, not {wanted}"
        for what, (found, wanted) in pairs.items()
        if found != wanted
    ]


def main(oddsmith: str, folder: Path) -> None:
    lists = json.loads((folder / "facts.json").read_text(encoding="utf-8"))
    right = total = 0
    for file, facts in lists.items():
        units = read_units(oddsmith, folder / file)
        if len(units) != len(facts["units"]):
            sys.exit(f"{file}: {len(units)} units, not {len(facts['units'])}")
        names = [unit["name"] for unit in units]
        for unit, fact in zip(units, facts["units"], strict=True):
            wrong = differences(unit, fact, names)
            if wrong:
                print(f"{file}: {unit['name']}: {'; '.join(wrong)}")
            right += not wrong
            total += 1
    print(f"{right} of {total} units in {len(lists)} lists are as labelled")
    if right * 100 < total * REQUIRED_PERCENT:
        sys.exit(f"that is under {REQUIRED_PERCENT}%")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
