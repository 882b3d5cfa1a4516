"""Running other people's solvers on our deals. Each is given by the path of its program."""

import json
import re
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from cardprint.core.cards import ACE, Card
from cardprint.core.records import Record, Verdict
from cardprint.kinds.tableau import deal_columns


class Result(NamedTuple):
    verdict: Verdict
    seconds: float
    moves: int | None = None


def _run(command: list[object], seconds: float) -> tuple[str, float]:
    """What it printed, which is nothing if it ran out of time, and how long it took."""
    started = time.perf_counter()
    try:
        done = subprocess.run(
            list(map(str, command)), capture_output=True, text=True, timeout=seconds, check=True
        )
    except subprocess.TimeoutExpired:
        return "", seconds
    return done.stdout, time.perf_counter() - started


def lonelybot(program: Path, record: Record, seconds: float) -> Result:
    """`program` is its `lonecli`, which takes a deal as the number of its permutation."""
    columns, stock = deal_columns(record.deck, 7)
    cards = [card for column in columns for card in (*column.hidden, *column.shown)] + list(stock)
    order = [(card.rank - 1) * 4 + "HDCS".index(card.suit.letter) for card in cards]
    number = 0
    for last in range(51, 0, -1):
        place = order.index(last)
        number = number * (last + 1) + place
        order[place], order[last] = order[last], order[place]
    said, taken = _run([program, "solve", "exact", number, 3], seconds)
    if not said:
        return Result(Verdict.UNKNOWN, taken)
    taken = float(re.search(r"Run in ([\d.]+) ms", said)[1]) / 1000
    return Result(Verdict.UNWINNABLE if "Impossible" in said else Verdict.WINNABLE, taken)


def solvitaire(program: Path, record: Record, seconds: float) -> Result:
    def name(card: Card) -> str:
        return card.rank_label + card.suit.letter

    if record.game == "montana":
        places = ["" if card.rank == ACE else name(card) for card in record.deck]
        kind, deal = (
            "gaps-one-deal",
            {"sequences": [places[start : start + 13] for start in range(0, 52, 13)]},
        )
    else:
        columns, stock = deal_columns(record.deck, 7)
        # It reads a suit in lower case as a face-down card.
        piles = [
            [*(name(card).lower() for card in column.hidden), *map(name, column.shown)] for column in columns
        ]
        kind, deal = "klondike", {"tableau piles": piles, "stock": [name(card) for card in reversed(stock)]}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "deal.json")
        path.write_text(json.dumps(deal))
        said, taken = _run([program, "--type", kind, "--classify", path], seconds)
    fields = [field.strip() for field in said.strip().split(",")]
    if fields[-1] == "solved":
        # Its Klondike moves leave out turning the stock, so they can't be compared with ours.
        return Result(Verdict.WINNABLE, taken, int(fields[-2]) if record.game == "montana" else None)
    return Result(Verdict.UNWINNABLE if fields[-1] == "unsolvable" else Verdict.UNKNOWN, taken)
