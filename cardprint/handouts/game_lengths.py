"""How many rounds nine games in ten take between model players. benchmarks/game_lengths.py measures it."""

from math import ceil
from typing import Any

from cardprint.core.options import HouseRules
from cardprint.kinds.table.game import TableGame

# Under the usual rules, by the most players that each figure holds for.
USUAL_ROUNDS = {
    "hearts": {3: 12, 4: 14, 5: 17},
    "crazy-eights-scored": {2: 11, 3: 7, 5: 5, 7: 4},
    "peanuts": {2: 16, 6: 10, 12: 12, 24: 14},
}
# Luck counts for more in a short game, so half the target takes more than half the rounds.
SHORTER, LONGER = 0.7, 1.15
MOST_ROUNDS = 60


def rounds_needed(game: TableGame[Any, Any], rules: HouseRules, players: int) -> int:
    usual = game.house_rules({})
    rounds = next(rounds for most, rounds in USUAL_ROUNDS[game.name].items() if players <= most)
    share = int(rules["target"]) / int(usual["target"])
    stretch: float = max(share**SHORTER, share**LONGER)
    if rules.get("jack-of-diamonds"):
        stretch *= 1.5
    if rules.get("moon") != usual.get("moon"):
        stretch *= 1.25
    if rules.get("drawing") == "one":
        stretch *= 1.4
    if "pile" in rules:
        # A small pile ends a round before much is scored. Two players are often stuck with a large one.
        pile = int(rules["pile"]) / int(usual["pile"])
        stretch *= max(1, pile**2 if players == 2 else pile**-2)
    return min(ceil(rounds * stretch), MOST_ROUNDS)
