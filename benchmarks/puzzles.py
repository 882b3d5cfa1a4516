"""Can puzzles be guessed? python benchmarks/puzzles.py [GAME...]

Each measure of a choice gives two rules of thumb: pick the choice with the most of it, or with the least. A
rule that leaves several choices guesses fairly among them. The best of many rules is flattered by luck, so
its standard error is shown, and `--all` lists them all.
"""

import argparse
import math
import time
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import mean, stdev

from cardprint import api
from cardprint.core.cards import ACE, KING
from cardprint.core.records import Record
from cardprint.games import GAMES, game_named, puzzle_named
from cardprint.games.hearts.rules import strength
from cardprint.games.hearts.scorecard import points
from cardprint.games.montana import player as montana_player
from cardprint.games.montana import sight as montana_sight
from cardprint.games.montana.puzzles.recipes import trail as montana_trail
from cardprint.games.pyramid import sight as pyramid_sight
from cardprint.games.pyramid.kernels import playout as pyramid_beginner
from cardprint.games.pyramid.rules import ROW_OF, TARGET
from cardprint.games.solitaire import player as solitaire_player
from cardprint.games.solitaire import sight as solitaire_sight
from cardprint.handouts import course
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.templates import Templates
from cardprint.page.text import bare
from cardprint.search.chance import dice

BEGINNERS_ASKED, RULES_SHOWN = 24, 3


def montana(rules, position, move) -> dict[str, object]:
    effect = montana_sight.Effect(rules, position, move)
    after, width = effect.result, position.width
    following = montana_sight.on_offer(rules, after)
    return {
        "goes home": effect.goes_home,
        "leaves home": effect.leaves_home,
        "builds a run": effect.builds,
        "leaves a live space": bool(after.takes(effect.origin)),
        "live spaces": len(montana_sight.live_spaces(after)),
        "next moves": len(following),
        "goes home, then next moves": 100 * effect.goes_home + len(following),
        "next moves that build": sum(each.builds for each in following),
        "next moves that go home": sum(each.goes_home for each in following),
        "clears the end of a run": any(each.builds and each.space == effect.origin for each in following),
        "clears a home for its card": any(
            each.goes_home and each.space == effect.origin for each in following
        ),
        "moves in its trail": len(montana_trail(effect)),
        "of its suit in the row": sum(card.suit is move.card.suit for card in after.rows[effect.row] if card),
        "can be followed at once": any(each.after == move.card for each in following),
        "rank": move.card.rank,
        "is a 2": move.card.rank == 2,
        "is a King": move.card.rank == width,
        "stays in its row": effect.origin // width == effect.row,
        "row reached": effect.row,
        "column reached": effect.space % width,
        "column left": effect.origin % width,
        "columns to the right": effect.space % width - effect.origin % width,
        "the beginner's choice": montana_player.choices(position).get(move, 0),
    }


def pyramid(rules, position, move) -> dict[str, object]:
    after, cards = rules.apply(position, move), pyramid_sight.from_pyramid(position, move)
    ranks, places = [card.rank for card in cards], [position.places.index(card) for card in cards]
    opened, wanted = pyramid_sight.opened(position, after), pyramid_sight.wanted(rules, after)
    spent = sum(bool(pyramid_sight.partners(position, card)) for card in cards)
    coming = [card.rank for card in position.deck]
    return {
        "cards taken": len(cards),
        "highest card": max(ranks, default=0),
        "lowest card": min(ranks, default=0),
        "cards uncovered": len(opened),
        "highest card uncovered": max((card.rank for card in opened), default=0),
        "cards left uncovered": len(after.uncovered),
        "13s at once": len(pyramid_sight.takes(rules, after)),
        "suits the next draw": bool(coming) and coming[0] in wanted,
        "useful draws": sum(rank in wanted for rank in coming),
        "cards with a partner in the pyramid": spent,
        "cards with a partner in the deck": sum(TARGET - rank in coming for rank in ranks),
        "cards left with no partner": sum(
            TARGET - card.rank not in coming and not pyramid_sight.free_partners(rules, after, card)
            for card in pyramid_sight.needy(after)
        ),
        "lowest row": max((ROW_OF[place] for place in places), default=0),
        "to the right": mean([2 * place - ROW_OF[place] * (ROW_OF[place] + 2) for place in places] or [0]),
        # The kernel's own appeal, for a take, since its games can't begin at a position.
        "the beginner's choice": pyramid_beginner.PER_CARD * len(cards)
        + pyramid_beginner.PER_CARD_UNCOVERED * len(opened)
        + sum(
            pyramid_beginner.PER_PARTNER_GONE * sum(card.rank + gone.rank == TARGET for gone in position.gone)
            if card.rank >= pyramid_sight.LOWEST_NEEDY
            else pyramid_beginner.PER_PARTNER_SPENT * bool(pyramid_sight.partners(position, card))
            for card in cards
        ),
    }


def solitaire(rules, position, move) -> dict[str, object]:
    after, play = rules.apply(position, move), solitaire_sight.play_of(position, move)
    following = [solitaire_sight.play_of(after, each) for each in rules.legal_moves(after)]
    beginner, luck = solitaire_player.Beginner(rules), dice("benchmark/puzzles")
    firsts = [beginner.play(position, luck)[:1] for _ in range(BEGINNERS_ASKED)]
    traits = ("up", "from_waste", "is_laid", "stack", "splits", "hidden", "empties", "safe")
    return {
        **{trait.replace("_", " "): getattr(play, trait) if play else 0 for trait in traits},
        "the obvious move": (play.hidden, play.up, play.from_waste) if play else (),
        "turns the stock": not play,
        "cards that could land on it": len(solitaire_sight.lodgers(position, play.card)) if play else 0,
        "a stack waits for it": bool(play and solitaire_sight.heir(position, play.card)),
        "its card has another move": sum(
            getattr(each, "card", None) == (play and play.card) for each in rules.legal_moves(position)
        ),
        "leaves the next card to go up free": len(
            set(solitaire_sight.next_up(after)).intersection(solitaire_sight.ends(after))
        ),
        "from column to column": bool(play and not play.up and not play.from_waste),
        "turns a card up": bool(play and play.hidden),
        "highest card": play.card.rank if play else 0,
        "lowest card": -play.card.rank if play else -KING - 1,
        "is a King": bool(play and play.card.rank == KING),
        "column left": (position.column_of(play.card) or 0) if play else 0,
        "column reached": getattr(move, "column", 0),
        "next moves": sum(map(bool, following)),
        "next moves up": sum(each.up for each in following if each),
        "next moves that turn a card up": sum(bool(each.hidden) for each in following if each),
        "the beginner's choice": firsts.count([move]),
    }


def hearts(_rules, position, card) -> dict[str, object]:
    own = position.hands[position.to_play]
    others = [[each for each in hand if each.suit is card.suit] for hand in position.hands if hand is not own]
    rivals = [strength(each) for hand in others for each in hand]
    suit = [strength(each) for each in own if each.suit is card.suit]
    return {
        "rank": strength(card),
        "points": points([card]),
        "is an Ace": card.rank == ACE,
        **{f"is in {each.name.lower()}": card.suit is each for each in type(card.suit)},
        "length of its suit": len(suit),
        "lowest of its suit": strength(card) == min(suit),
        "highest of its suit": strength(card) == max(suit),
        "cards that beat it": sum(rival > strength(card) for rival in rivals),
        "cards that it beats": sum(rival < strength(card) for rival in rivals),
        "can't be beaten": all(rival < strength(card) for rival in rivals),
        "must be beaten": any(min(map(strength, hand)) > strength(card) for hand in others if hand),
        "players who can't follow": sum(not hand for hand in others),
    }


MEASURES = {"montana": montana, "pyramid": pyramid, "solitaire": solitaire, "hearts": hearts}

# The rules of thumb that only say a lesson's idea again, and so may solve all of its practice.
OWN_RULES = {
    # Montana's beginner builds a run whenever it can.
    "build-the-runs": ("most: builds a run", "most: the beginner's choice"),
    "keep-a-space-alive": ("most: leaves a live space", "most: live spaces"),
    "uncover-the-most": ("most: cards left uncovered", "most: cards uncovered"),
    "know-what-to-wait-for": ("most: suits the next draw", "most: useful draws"),
    "high-cards-first": ("most: highest card",),
    "count-the-partners": ("least: cards left with no partner",),
    "look-ahead": ("most: 13s at once",),
    "win-when-safe": ("most: rank",),
    "run-out-of-a-suit": ("least: length of its suit",),
    "flush-out-the-queen": ("most: is in spades",),
    "shoot-the-moon": ("most: can't be beaten", "least: cards that beat it"),
}


def chances(
    answer: Mapping[str, object], choices: Sequence[Mapping[str, object]], among: str = ""
) -> Counter:
    """Each rule of thumb's chance of finding the answer, from the measures of all the choices."""
    found = Counter()
    for name, ours in answer.items():
        values = [choice[name] for choice in choices]
        for word, picked in (("most", max(values)), ("least", min(values))):
            found[f"{among}{word}: {name}"] = (ours == picked) / values.count(picked)
    return found


class Guesses:
    """For each rule of thumb, its chance on each of some puzzles."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.sizes: list[int] = []
        self.chances: dict[str, list[float]] = defaultdict(list)
        for answer, choices in map(_measured, records):
            self.sizes.append(len(choices))
            for rule, chance in chances(choices[answer], choices).items():
                self.chances[rule].append(chance)

    def cells(self, shown: int | None) -> list[str]:
        best = sorted(self.chances.items(), key=lambda rule: -mean(rule[1]))[:shown]
        return [
            str(len(self.sizes)),
            f"{mean(size > 2 for size in self.sizes):.0%}",
            f"{mean(1 / size for size in self.sizes):.0%}",
            "; ".join(
                f"{name} {mean(chances):.0%} ± {100 * stdev(chances) / math.sqrt(len(chances)):.0f}"
                for name, chances in best
            ),
        ]

    def sure_rules(self) -> set[str]:
        return {rule for rule, chances in self.chances.items() if min(chances) == 1}


def _measured(record: Record) -> tuple[int, list[Mapping[str, object]]]:
    """The answer's place, and the measures of each choice, as it is printed."""
    puzzle = puzzle_named(record.game)
    say = Stationery("", api.Style(), Templates(None), None).voice(puzzle, record.rules)
    question, rules = puzzle.question(record, say), puzzle.engine(record.rules)
    position = puzzle.line(record).positions[record.at or 0]
    moves = [*map(rules.read_move, record.choices or ())] or [each.facts["card"] for each in question.choices]
    return question.answer, [
        {"letter": letter, "words": len(bare(say(words))), **MEASURES[record.game](rules, position, move)}
        for letter, (move, words) in enumerate(zip(moves, question.choices, strict=True))
    ]


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_head(first: str, last: str) -> None:
    columns = (first, "puzzles", "three or more choices", "a blind guess", "the best rules of thumb", last)
    print()
    print_row(*columns)
    print_row(*["---"] * len(columns))


def print_levels(name: str, options: argparse.Namespace) -> None:
    puzzle = puzzle_named(name)
    print_head("mixed sets", "CPU seconds a set")
    for level in puzzle.levels(None, puzzle.house_rules(options.rules)):
        if options.level and level not in options.level:
            continue
        began, records = time.process_time(), []
        for index in range(options.sets):
            seed = f"{options.seed}/{index}"
            records += api.puzzle(name, seed=seed, level=level, count=12, rules=options.rules, jobs=1)
        seconds = (time.process_time() - began) / options.sets
        print_row(level, *Guesses(records).cells(options.shown), f"{seconds:.1f}")


def print_lessons(name: str, options: argparse.Namespace) -> None:
    game = game_named(name)
    rules = game.house_rules(options.rules)
    print_head("lessons", "practice pages that another rule than the lesson's solves")
    for technique in course.taught(game, rules):
        seeds = (f"{options.seed}/{index}" for index in range(options.courses))
        pages = [printed_practice(course.lesson(game, technique, rules, seed)) for seed in seeds]
        if len(records := [record for page in pages for record in page]) > 1:
            others = [
                Guesses(page).sure_rules().difference(OWN_RULES.get(technique.name, ())) for page in pages
            ]
            which = "".join(f"; {rule}" for rule in sorted(set().union(*others)))
            solved = f"{sum(map(bool, others))} of {len(pages)}{which}"
            print_row(technique.name, *Guesses(records).cells(options.shown), solved)


def printed_practice(lesson: course.Lesson) -> list[Record]:
    sheets = course.LessonSheets(lesson, Stationery("", api.Style(), Templates(None), None))
    return [record for record in lesson.puzzles if record.code in {each.code for each in sheets.practice}]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", help="else every game with puzzles")
    parser.add_argument("--sets", type=int, default=4, help="of 12, at each level; 0 skips the table")
    parser.add_argument("--courses", type=int, default=2, help="0 skips the table of lessons")
    parser.add_argument("--level", action="append", help="only this level's sets")
    parser.add_argument("--all", dest="shown", action="store_const", const=None, default=RULES_SHOWN)
    parser.add_argument("--seed", default="puzzles")
    parser.add_argument("--rule", action="append", default=[], metavar="OPTION=VALUE")
    options = parser.parse_args()
    options.rules = api.read_rules(options.rule)
    for name in options.names or [game.name for game in GAMES if game.puzzle]:
        print(f"\n### {name}")
        if options.sets:
            print_levels(name, options)
        if options.courses:
            print_lessons(name, options)


if __name__ == "__main__":
    main()
