"""Hearts puzzles: lead the one card that keeps your points down, or that shoots the moon."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from cardprint.core.chance import Stream
from cardprint.core.codes import DealCode
from cardprint.core.errors import CardprintError, FalseClaimError
from cardprint.core.levels import Level
from cardprint.core.options import HouseRules
from cardprint.core.records import Record
from cardprint.games.hearts.puzzles.analysis import Analysis
from cardprint.games.hearts.puzzles.claims import check_puzzle
from cardprint.games.hearts.puzzles.levels import DEMANDS, grade, suits_level
from cardprint.games.hearts.puzzles.positions import RECIPES, SEATS, Recipe, endgame
from cardprint.games.hearts.puzzles.sheets import PuzzleSheets
from cardprint.games.hearts.rules import OPTIONS, HeartsRules, Move, Position
from cardprint.games.hearts.techniques import TECHNIQUES
from cardprint.kinds.game import Puzzle
from cardprint.kinds.rule_sheet import Illustrations
from cardprint.kinds.sheet import Sheet
from cardprint.kinds.technique import Technique
from cardprint.page.voice import Voice

MOST_TRIES, MOON_TRIES = 2000, 450
ONE_MOON_IN = 3
# Longer moons with one hard answer turn up too seldom to wait for.
LONGEST_MOON = 4
RECIPE_NUMBERS = {recipe: number for number, recipe in RECIPES.items()}


class HeartsPuzzle(Puzzle[Position, Move]):
    name = "hearts"
    number = 17
    summary = "Hearts endgames with one right lead"
    options = OPTIONS
    recipes = RECIPES
    players = range(SEATS, SEATS + 1)
    usual_players = SEATS
    puzzle_field = "leader"
    techniques = TECHNIQUES

    def engine(self, rules: HouseRules) -> HeartsRules:
        return HeartsRules(rules)

    def cards(self, recipe: int, number: int, rules: HouseRules, players: int) -> Record:
        reached = endgame(RECIPES[recipe], number, queen_breaks=bool(rules["queen-breaks"]))
        return Record(
            game=self.name,
            rules=rules,
            hands=reached.hands,
            leader=reached.leader,
            hearts_broken=reached.broken,
            moon=RECIPES[recipe].moon or None,
        )

    def study(self, code: DealCode) -> Record:
        record = self.dealt(code)
        puzzle = Analysis(record)
        if len(puzzle.answers) != 1 or not puzzle.wrong_leads:
            raise CardprintError(
                f"The code {code} gives an endgame that is no puzzle. Compare it with the foot of the page."
            )
        return replace(
            record,
            max_points=None if puzzle.moon else puzzle.limit,
            answer=str(puzzle.answers[0]),
            moves=tuple(map(str, puzzle.main_line.moves)),
            level=grade(puzzle),
        )

    def levels(self, technique: Technique | None, rules: HouseRules) -> Sequence[Level]:
        return [] if technique else list(Level)

    def select_for(
        self, level: Level, technique: Technique | None, rules: HouseRules, numbers: Iterable[int], turn: int
    ) -> Record:
        players = SEATS
        wanted, tried = level, list(islice(numbers, MOST_TRIES))
        tricks = DEMANDS[wanted].tricks
        # Moons are rare, so they get a turn of their own first, or the other kind would crowd them out.
        moon_first = (
            tried and tricks <= LONGEST_MOON and Stream("hearts/moon", tried[0]).below(ONE_MOON_IN) == 0
        )
        for moon, candidates in ((True, tried[:MOON_TRIES] if moon_first else []), (False, tried)):
            recipe = RECIPE_NUMBERS[Recipe(tricks, moon)]
            for number in candidates:
                if suits_level(Analysis(self.cards(recipe, number, rules, players)), wanted):
                    return self.study(self.code(recipe, number, rules, players))
        raise CardprintError(f"No {wanted} puzzle turned up in {len(tried)} endgames. Try another --seed.")

    def check_code(self, record: Record, code: DealCode) -> None:
        super().check_code(record, code)
        dealt = self.dealt(code)
        if (bool(record.moon), bool(record.hearts_broken)) != (bool(dealt.moon), dealt.hearts_broken):
            raise FalseClaimError(f'The record\'s "moon" or "hearts_broken" doesn\'t match its code, {code}.')

    def check_claims(self, record: Record) -> str:
        return check_puzzle(record)

    def illustrations(self, rules: HouseRules, say: Voice) -> Illustrations:
        from cardprint.games.hearts.rule_sheet import illustrations

        return illustrations(self.engine(rules), say)

    def sheets(self, record: Record, say: Voice) -> Mapping[str, Sequence[Sheet]]:
        sheets = PuzzleSheets(record, say)
        return {"deals": [sheets.puzzle_sheet()], "hints": [sheets.hints()], "solutions": [sheets.solution()]}
