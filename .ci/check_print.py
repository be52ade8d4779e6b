"""Prints sheets with headless Chromium, and checks that no grid or matchup is split."""

import html
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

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


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def crowded_armies() -> str:
    """The largest grid that must fit: 15 by 15, with long names and leaders."""
    lines = []
    for army in ("The Long-Named Second Company", "The Even Longer-Named Horde"):
        lines.append(f"army {army}")
        for number in range(15):
            squad = f"Veteran Boarding Squadron {number}"
            lines += [
                f"unit {squad} (200 pts)",
                "19x T5 Sv3+ Inv5+ W2 FNP6+",
                "T5 Sv3+ Inv4+ W3 FNP6+",
                f"{3 * number + 3}x 2 @ BS3+ S9 AP-2 D2",
                f"unit Lieutenant in Scout Armour {number} (80 pts) leads {squad}",
                "T5 Sv2+ Inv4+ W6 [-1 damage]",
            ]
    return "\n".join(lines)


def crowded_matchup() -> str:
    """A detail with a dozen weapons, against a unit with two leaders."""
    guns = [f"Gun {n}: 2 @ BS3+ S{n + 3} AP-{n % 4} D=D3 [Heavy]" for n in range(12)]
    return " and ".join(guns) + " vs Big mob and Overboss and Sawbones\n"


def bare(text: str) -> str:
    """Without spaces, since a narrow cell wraps."""
    return "".join(text.split())


def blocks_of(page: str) -> list[list[str]]:
    """The title, rows and notes of each grid, and of each matchup in detail."""
    blocks = r'<section class="grid.*?</section>|<article.*?<details>'
    sections = re.findall(blocks, page, re.DOTALL)
    return [
        [
            bare(html.unescape(re.sub("<.*?>", "", part)))
            for _, part in re.findall(
                r"<(h2|tr|p|li)\b[^>]*>(.*?)</\1>", grid, re.DOTALL
            )
        ]
        for grid in sections
    ]


def printed(page: str, paper: str, folder: Path) -> Path:
    source, pdf = folder / "sheet.html", folder / "sheet.pdf"
    sized = page.replace("size: landscape", f"size: {paper} landscape")
    source.write_text(sized, encoding="utf-8")
    # Chromium will not start as root with its sandbox on.
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    profile = f"--user-data-dir={folder / 'profile'}"
    output(*CHROMIUM, *as_root, profile, f"--print-to-pdf={pdf}", source.as_uri())
    return pdf


def faults(page: str, paper: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        pdf = printed(page, paper, Path(folder))
        sheets = [bare(x) for x in output("pdftotext", "-raw", pdf, "-").split("\f")]
        fonts = output(
            "pdftohtml", "-xml", "-stdout", "-i", "-zoom", "3", "-l", "1", pdf
        )
    found = [
        f"{paper}: {grid[0]} is not whole on one page"
        for grid in blocks_of(page)
        if not any(all(part in sheet for part in grid) for sheet in sheets)
    ]
    if not any(grid[0] in sheets[0] for grid in blocks_of(page)):
        found.append(f"{paper}: the first page has no grid")
    smallest = min(map(int, re.findall(r'<fontspec [^>]*size="(\d+)"', fonts))) / 3
    if smallest < SMALLEST_POINTS:
        found.append(f"{paper}: some text is {smallest:.1f} pt")
    return found


def main(oddsmith: str) -> int:
    found = []
    with tempfile.TemporaryDirectory() as folder:
        crowded = Path(folder) / "crowded.odds"
        crowded.write_text(crowded_armies(), encoding="utf-8")
        detailed = Path(folder) / "detailed.odds"
        questions = "Ashen Wardens vs Rust Tide\n" + crowded_matchup()
        detailed.write_text(questions, encoding="utf-8")
        armies = ["examples/wardens.odds", "examples/tide.odds"]
        for files in (armies, [str(crowded)], [*armies, str(detailed)]):
            page = output(oddsmith, "report", *files, "--format", "html")
            found += faults(page, "A4") + faults(page, "Letter")
    print("\n".join(found) or "every grid and matchup is whole on one page")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
