"""The sums for one meeting: its tables, its decks, and how its hour is shared out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from cardprint.clubfile.club import Contest
from cardprint.core.options import HouseRules
from cardprint.games import AnyGame
from cardprint.night.seating.room import COMFORTABLE, Room

HOUR = 60
OPENING_MINUTES, CLOSING_MINUTES = 5, 5
RULES_MINUTES, IDEA_MINUTES, LESSON_MINUTES, PUZZLE_MINUTES = 10, 5, 15, 4
LONGEST_PUZZLING = 20
# To put a deck in a printed order, and for a room to change tables.
STACKING_MINUTES, MOVING_MINUTES = 5, 2


class Activity(StrEnum):
    OPENING = "opening"
    RULES = "rules"
    IDEA = "idea"
    LESSON = "lesson"
    PUZZLES = "puzzles"
    DEALS = "deals"
    SHUFFLED = "shuffled"
    CONTEST = "contest"
    CLOSING = "closing"


# What is given time first, when there is too little for everything.
PRIORITY = (
    Activity.CONTEST,
    Activity.RULES,
    Activity.LESSON,
    Activity.DEALS,
    Activity.PUZZLES,
    Activity.IDEA,
    Activity.SHUFFLED,
)
PLAY = (Activity.DEALS, Activity.SHUFFLED, Activity.CONTEST)


@dataclass(frozen=True)
class Topic:
    """One game's part in a meeting. `seats` is how many its printed deals are for."""

    game: AnyGame
    rules: HouseRules = field(hash=False)
    is_new: bool = False
    lessons: tuple[str, ...] = ()
    puzzles: int = 0
    deals: int = 0
    seats: int | None = None
    contest: Contest | None = None

    @property
    def deal_minutes(self) -> int:
        """The time to set up and play one printed deal."""
        return self.game.minutes(self.rules) + STACKING_MINUTES

    @property
    def contest_minutes(self) -> int:
        """A round with no number of hands is a whole game, and each set deal has to be stacked."""
        if not (contest := self.contest):
            return 0
        hands = contest.hands or max(self.game.hands_a_game(self.rules), contest.deals)
        stacking = min(contest.deals, hands) * STACKING_MINUTES
        return contest.rounds * (hands * self.game.minutes(self.rules) + stacking + MOVING_MINUTES)


@dataclass(frozen=True)
class Stint:
    activity: Activity
    minutes: int
    topic: Topic | None = None
    lesson: str | None = None


@dataclass(frozen=True)
class Seating:
    """How many sit at each table, how many have no seat, and how many more a first table would need."""

    tables: tuple[int, ...]
    decks: int
    spare: int = 0
    short: int = 0


def seating(topic: Topic, members: int) -> Seating:
    fewest = topic.game.table_sizes(topic.rules)[0]
    tables = _tables(topic, max(members, fewest))
    decks = sum(tables) if topic.game.deck_each else len(tables)
    return Seating(tuple(tables), decks, max(members - sum(tables), 0), max(fewest - members, 0))


def _tables(topic: Topic, members: int) -> list[int]:
    """A printed deal needs a table of its own size, so all but the last few members sit at those."""
    game, seats = topic.game, topic.seats or topic.game.usual_players
    room = Room(game.table_sizes(topic.rules), seats, len(game.teams(topic.rules, seats)) < seats)
    if topic.contest or not topic.deals:
        return replace(room, usual=game.usual_players).sizes(members)
    full, rest = divmod(members, seats)
    if not full or not rest:
        return room.sizes(members) if rest else [seats] * full
    if rest >= COMFORTABLE and rest in room.legal:
        return [*[seats] * full, rest]
    return [*[seats] * (full - 1), *room.sizes(seats + rest)] if full > 1 else [seats]


def timetable(topics: Sequence[Topic]) -> tuple[list[Stint], list[Stint]]:
    """The stints that fill the hour, in order, and the printed work for which there is no time."""
    wanted = [stint for topic in topics for stint in _stints(topic)]
    wanted.sort(key=lambda stint: stint.activity is Activity.CONTEST)
    left, kept = HOUR - OPENING_MINUTES - CLOSING_MINUTES, []
    for stint in sorted(wanted, key=lambda stint: PRIORITY.index(stint.activity)):
        if stint.minutes <= left:
            kept.append(stint)
            left -= stint.minutes
    stints = [stint for stint in wanted if stint in kept]
    # Play takes up the slack, and a contest can use all of it.
    growing = (
        [stint for stint in stints if stint.activity is Activity.CONTEST]
        or [stint for stint in stints if stint.activity in PLAY]
        or stints
    )
    extra = {
        stint: left // len(growing) + (place < left % len(growing)) for place, stint in enumerate(growing)
    }
    return [
        Stint(Activity.OPENING, OPENING_MINUTES),
        *(replace(stint, minutes=stint.minutes + extra.get(stint, 0)) for stint in stints),
        Stint(Activity.CLOSING, CLOSING_MINUTES),
    ], [
        each
        for each in wanted
        if each not in kept and each.activity not in (Activity.IDEA, Activity.SHUFFLED)
    ]


def _stints(topic: Topic) -> list[Stint]:
    """A game's stints, each with the least time that it is worth starting in."""
    stints = [Stint(Activity.RULES, RULES_MINUTES, topic)] if topic.is_new else []
    stints += [Stint(Activity.LESSON, LESSON_MINUTES, topic, name) for name in dict.fromkeys(topic.lessons)]
    if not topic.lessons and not topic.contest:
        stints.append(Stint(Activity.IDEA, IDEA_MINUTES, topic))
    if topic.puzzles:
        stints.append(Stint(Activity.PUZZLES, min(topic.puzzles * PUZZLE_MINUTES, LONGEST_PUZZLING), topic))
    if topic.deals:
        stints.append(Stint(Activity.DEALS, topic.deal_minutes, topic))
    if topic.contest:
        stints.append(Stint(Activity.CONTEST, min(topic.contest_minutes, HOUR // 2), topic))
    elif not topic.deals:
        stints.append(Stint(Activity.SHUFFLED, topic.game.minutes(topic.rules), topic))
    return stints
