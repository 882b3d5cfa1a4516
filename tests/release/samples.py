"""Commands that between them print every kind of page, and so reach nearly every template block."""

import shutil
from pathlib import Path

from tests.release import STORED, records_file

HOUSE_RULES = (
    "--rule move-twos=no --rule sums=pairs --rule covered-pair=no --rule free-draw=yes "
    "--rule split-stacks=no --rule take-back=yes --rule passing=yes --rule queen-breaks=no "
    "--rule partners=yes"
)
# These of the stored records reach every block that all of them do, with the same facts.
RECORDS = [1, 4, 13, 14, 15, 16, 18, 21, 22, 23, 27, 32, 34, 35, 39, 41, 43, 44, 45, 46]
SAMPLES = [
    "reprint records.jsonl",
    "reprint output/2027-01-05/deals.jsonl --booklet",
    "solve montana stuck.txt",
    "term tables.toml --week 2 --out tables",
    "term large.toml --week 2 --out large",
    "rules --as booklet",
    f"rules {HOUSE_RULES}",
    "rules --as cards --copies 1",
    *(f"scorepad {game}" for game in ["montana", "pyramid", "solitaire", "crazy-eights-scored", "peanuts"]),
    "scorepad hearts --rule passing=yes",
    "scorepad crazy-eights",
    "scorepad crazy-eights --rule partners=yes --names North,East,South,West",
    "score hearts scores/hearts-finished.csv --rule target=100",
    "score hearts scores/hearts-finished.csv scores/hearts-workbook.xlsx --rule target=100",
    "score crazy-eights-scored scores/crazy-eights-scored-plain.csv",
    "score peanuts scores/peanuts-finished.csv",
    "tournament hearts --rounds 1 --seed any",
    "tournament hearts --rounds 1 --hands 2 --deals 0 --seed short",
    "survey solitaire --count 1 --rule draw=1",
]


def lay_out_inputs():
    """Put what the samples read in the current folder. The club's own templates are left out."""
    shutil.copytree(
        STORED / "club", Path(), dirs_exist_ok=True, ignore=shutil.ignore_patterns("club-templates")
    )
    shutil.copytree(STORED / "scores", "scores")
    records_file(*RECORDS, name="records.jsonl")
    Path("tables.toml").write_text(
        'starts = 2027-01-04\nweeks = 2\nprogramme = [{ game = "hearts", deals = 1 }]'
    )
    Path("large.toml").write_text(
        "members = 2\nlarge_print = 1\nstarts = 2027-01-04\nweeks = 2\n"
        'programme = [{ game = "pyramid", deals = 1 }]'
    )
    Path("stuck.txt").write_text(" ".join(rank + suit for suit in "CDHS" for rank in "32456789TJQKA"))
