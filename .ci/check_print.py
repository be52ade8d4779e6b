"""Prints sheets with headless Chromium, and checks that all of each can be read."""

import html
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

CHROMIUM = [
    "chromium",
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-pdf-header-footer",
]
SMALLEST_POINTS = 7
WIDEST_GRID = 20
PAPERS = ("A4", "Letter")
# Two real rosters, and the most pages that their sheet may take.
REAL_PAIRS = [("votann", "necrons", 3), ("votann", "ultramarines", 6)]


class Sheet(NamedTuple):
    name: str
    files: list[str]
    paper: str
    most_pages: int = sys.maxsize


class Word(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    text: str


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def crowded_army(name: str, units: int) -> str:
    """With long names, leaders, and something in every line of a cell."""
    lines = [f"army {name}"]
    for number in range(units):
        # One long word makes a grid split sooner, so only some have it.
        kind = "Counterinsurgency" if units % 2 == 0 else "Assault"
        squad = f"Veteran {kind} Boarding Squadron {number}"
        lines += [
            f"unit {squad} (200 pts)",
            f"{number + 1}x T5 Sv3+ Inv5+ W2 FNP6+",
            f"{3 * number + 3}x 2 @ BS3+ S9 AP-2 D2",
            "3 @ WS3+ S5 AP-1 D2",
            "option Overwhelming Fusillade [as played]: [+1 to hit]",
            "note Unbreakable Resolve",
            f"unit Lieutenant in Scout Armour {number} (80 pts) leads {squad}",
            "T5 Sv3+ Inv5+ W2 FNP6+",
        ]
    return "\n".join(lines) + "\n"


def crowded_matchup() -> str:
    """A detail with a dozen weapons, against a unit with two leaders."""
    guns = [f"Gun {n}: 2 @ BS3+ S{n + 3} AP-{n % 4} D=D3 [Heavy]" for n in range(12)]
    return " and ".join(guns) + " vs Big mob and Overboss and Sawbones\n"


def bare(markup: str) -> str:
    """Without tags, letter case or spaces, since a narrow cell wraps."""
    return "".join(html.unescape(re.sub("<[^>]*>", "", markup)).split()).lower()


def found_in(markup: str, pattern: str) -> list[str]:
    return re.findall(pattern, markup, re.DOTALL)


def unbreakable(page: str) -> list[list[str]]:
    """The text of each row, and of each matchup in detail."""
    tables = found_in(page, r'<section class="(?:board|\w+ stack).*?</section>')
    rows = [row for table in tables for row in found_in(table, "<tr.*?</tr>")]
    parts = r"<(?:h2|t[hd]|p|li)\b[^>]*>(.*?)</(?:h2|t[hd]|p|li)>"
    blocks = rows + found_in(page, "<article.*?<details>")
    return [[bare(part) for part in found_in(block, parts)] for block in blocks]


def printed(page: str, paper: str, folder: Path) -> Path:
    source, pdf = folder / "sheet.html", folder / "sheet.pdf"
    sized = page.replace("size: landscape", f"size: {paper} landscape")
    source.write_text(sized, encoding="utf-8")
    # Chromium will not start as root with its sandbox on.
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    profile = f"--user-data-dir={folder / 'profile'}"
    output(*CHROMIUM, *as_root, profile, f"--print-to-pdf={pdf}", source.as_uri())
    return pdf


def overlap(one: Word, other: Word) -> bool:
    """The boxes of two close lines touch, so only their middles count."""
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.bottom, other.bottom) - max(one.top, other.top)
    return across > 0.5 and down > (one.bottom - one.top) / 3


def collisions(boxes: str) -> list[str]:
    found = []
    pattern = r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<'
    for page in boxes.split("<page ")[1:]:
        width = float(found_in(page, r'width="(.*?)"')[0])
        words = [
            Word(float(left), float(top), float(right), float(bottom), text)
            for left, top, right, bottom, text in re.findall(pattern, page)
        ]
        found += [
            f"{word.text} runs off the page"
            for word in words
            if word.left < 0 or word.right > width
        ]
        found += [
            f"{one.text} overlaps {other.text}"
            for one, other in combinations(words, 2)
            if one.top < other.bottom and other.top < one.bottom and overlap(one, other)
        ]
    return found


def faults(page: str, sheet: Sheet) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        pdf = printed(page, sheet.paper, Path(folder))
        texts = output("pdftotext", "-raw", pdf, "-").split("\f")[:-1]
        found = collisions(output("pdftotext", "-bbox", pdf, "-"))
        fonts = output("pdftohtml", "-xml", "-stdout", "-i", "-zoom", "3", pdf)
    pages = [bare(html.escape(text)) for text in texts]
    found += [
        f"{block[0]} is clipped, or not whole on one page"
        for block in unbreakable(page)
        if not any(all(part in text for part in block) for text in pages)
    ]
    if bare("What to point at") not in pages[0]:
        found.append("the first page has no briefing")
    if len(pages) > sheet.most_pages:
        found.append(f"it takes {len(pages)} pages")
    smallest = min(map(int, found_in(fonts, r'<fontspec [^>]*size="(\d+)"'))) / 3
    if smallest < SMALLEST_POINTS:
        found.append(f"some text is {smallest:.1f} pt")
    return [f"{sheet.name}, {sheet.paper}: {fault}" for fault in found]


def sheets(folder: Path, rosters: Path) -> list[Sheet]:
    def saved(name: str, text: str) -> str:
        (folder / name).write_text(text, encoding="utf-8")
        return str(folder / name)

    armies = ["examples/wardens.odds", "examples/tide.odds"]
    detailed = saved(
        "detailed.odds", "Ashen Wardens vs Rust Tide\n" + crowded_matchup()
    )
    found = [Sheet("the examples", armies, paper) for paper in PAPERS]
    found += [Sheet("a detail", [*armies, detailed], paper) for paper in PAPERS]
    for columns in range(1, WIDEST_GRID + 1):
        ours = crowded_army("The Long-Named Second Company", 3)
        theirs = crowded_army("The Even Longer-Named Horde", columns)
        # Letter is the narrower.
        file = saved(f"{columns}.odds", ours + theirs)
        found.append(Sheet(f"{columns} columns", [file], "Letter"))
    for ours, theirs, pages in REAL_PAIRS if rosters.is_dir() else []:
        files = [str(rosters / f"10e-bs-{name}.rosz") for name in (ours, theirs)]
        found += [Sheet(f"{ours} vs {theirs}", files, paper, pages) for paper in PAPERS]
    return found


def main(oddsmith: str, rosters: str) -> int:
    def check(sheet: Sheet) -> list[str]:
        return faults(
            output(oddsmith, "report", *sheet.files, "--format", "html"), sheet
        )

    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        results = list(pool.map(check, sheets(Path(folder), Path(rosters))))
    found = [fault for result in results for fault in result]
    print("\n".join(found) or f"all of {len(results)} printed sheets can be read")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
