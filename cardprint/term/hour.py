"""The sums for one meeting: its tables, its decks, and how its minutes are shared out."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from cardprint.clubfile.club import Contest
from cardprint.core.options import HouseRules
from cardprint.games import AnyGame
from cardprint.night.seating.room import COMFORTABLE, Room

RULES_MINUTES, IDEA_MINUTES, LESSON_MINUTES, PUZZLE_MINUTES = 10, 5, 15, 4
LONGEST_PUZZLING, SHORTEST_PLAY = 20, 10
# For a room to change tables.
MOVING_MINUTES = 2
# A meeting that is shorter than BRISK opens and closes in half the time, and one of LONG or more has a break.
BRISK, LONG, BREAK_MINUTES = 45, 90, 10
ENDS, BRISK_ENDS = (5, 5), (3, 2)
# Those who play in pencil share a deck, for when they have finished.
SHARE_A_SPARE_DECK = 4


class Activity(StrEnum):
    """A known game's activities come in this order."""

    OPENING = "opening"
    RULES = "rules"
    IDEA = "idea"
    LESSON = "lesson"
    PUZZLES = "puzzles"
    SETUP = "setup"
    DEALS = "deals"
    CONTEST = "contest"
    SHUFFLED = "shuffled"
    CLOSING = "closing"


# What is given the time that is left once each game has some play, the foremost first.
EXTRAS = (Activity.LESSON, Activity.PUZZLES, Activity.IDEA)
PLAY = (Activity.DEALS, Activity.CONTEST, Activity.SHUFFLED)
PRINTED = (Activity.RULES, Activity.LESSON, Activity.PUZZLES, Activity.DEALS)


@dataclass(frozen=True)
class Topic:
    """One game's part in a meeting. `seats` is how many its printed deals are for."""

    game: AnyGame
    rules: HouseRules = field(hash=False)
    is_new: bool = False
    lessons: tuple[str, ...] = ()
    puzzles: int = 0
    deals: int = 0
    seats: int = 0
    contest: Contest | None = None
    pairs: bool = False

    @property
    def is_patience(self) -> bool:
        return self.game.usual_players == 1

    @property
    def setup_minutes(self) -> int:
        return self.game.setup_minutes(self.rules)

    @property
    def play_minutes(self) -> int:
        return self.game.minutes(self.rules)

    @property
    def round_minutes(self) -> int:
        """A round with no number of hands is a whole game, and each set deal has to be stacked."""
        assert self.contest
        hands = self.contest.hands or max(self.game.hands_a_game(self.rules), self.contest.deals)
        return hands * self.play_minutes + self.contest.deals * self.setup_minutes + MOVING_MINUTES

    def deals_in(self, minutes: int) -> int:
        """How many printed deals can be played in this time, if the first is set up already."""
        return (minutes + self.setup_minutes) // (self.play_minutes + self.setup_minutes)


@dataclass(frozen=True)
class Stint:
    """A `pause` is a break part way through, which is not among its `minutes`."""

    activity: Activity
    minutes: int
    topic: Topic | None = None
    lesson: str | None = None
    pause: int = 0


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
    if topic.is_patience and topic.pairs:
        return Seating(places := tuple(tables[::2]), len(places))
    decks = sum(tables) if topic.game.deck_each else len(tables)
    return Seating(tuple(tables), decks, max(members - sum(tables), 0), max(fewest - members, 0))


def is_in_pencil(topic: Topic, stints: Sequence[Stint]) -> bool:
    """Whether the game's play is all of printed deals that need no cards."""
    own = [stint for stint in stints if stint.topic == topic and stint.activity in PLAY]
    return not topic.setup_minutes and all(
        stint.activity is Activity.DEALS and topic.deals_in(stint.minutes) <= topic.deals for stint in own
    )


def decks(topic: Topic, members: int, stints: Sequence[Stint]) -> int:
    return -(-members // SHARE_A_SPARE_DECK) if is_in_pencil(topic, stints) else seating(topic, members).decks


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


def timetable(topics: Sequence[Topic], minutes: int) -> tuple[list[Stint], list[Stint]]:
    """The stints that fill the meeting, in order, and the printed work for which there is no time."""
    opening, closing = BRISK_ENDS if minutes < BRISK else ENDS
    pause = BREAK_MINUTES if minutes >= LONG else 0
    free = minutes - opening - closing - pause
    stints = _filled(_chosen(topics, free), free)
    stints.sort(key=lambda stint: _place(stint, topics))
    done = {(stint.activity, stint.topic, stint.lesson) for stint in stints}
    wanted = (stint for topic in topics for stint in (*_ways_to_play(topic, free)[0], *_extras(topic)))
    for_home = [s for s in wanted if s.activity in PRINTED and (s.activity, s.topic, s.lesson) not in done]
    longest = max(stints, key=lambda stint: (stint.activity in PLAY, stint.minutes))
    stints[stints.index(longest)] = replace(longest, pause=pause)
    return [Stint(Activity.OPENING, opening), *stints, Stint(Activity.CLOSING, closing)], for_home


def _place(stint: Stint, topics: Sequence[Topic]) -> tuple[bool, int, bool, int]:
    """A club night comes last. Lessons and puzzles mean little until a game has been played."""
    topic = stint.topic
    assert topic
    waits = topic.is_new and not topic.contest and stint.activity in EXTRAS
    return bool(topic.contest), topics.index(topic), waits, list(Activity).index(stint.activity)


def _chosen(topics: Sequence[Topic], free: int) -> list[Stint]:
    """No game is taught without being played, or played without being taught."""
    kept: list[Stint] = []

    def fit(*stints: Stint) -> bool:
        return _total((*kept, *stints)) <= free

    for topic in sorted(topics, key=lambda topic: not topic.contest):
        kept += next((way for way in _ways_to_play(topic, free) if fit(*way)), ())
    extras = [stint for topic in dict.fromkeys(s.topic for s in kept if s.topic) for stint in _extras(topic)]
    for stint in sorted(extras, key=lambda stint: EXTRAS.index(stint.activity)):
        if fit(stint):
            kept.append(stint)
    return kept


def _ways_to_play(topic: Topic, free: int) -> list[list[Stint]]:
    """As the programme asks, and then the quicker way. Each stint has the least time that is of use."""
    rules = [Stint(Activity.RULES, RULES_MINUTES, topic)] if topic.is_new else []
    shuffled = [*rules, Stint(Activity.SHUFFLED, max(topic.play_minutes, SHORTEST_PLAY), topic)]
    setup = [Stint(Activity.SETUP, topic.setup_minutes, topic)] if topic.setup_minutes else []
    deals = [*setup, Stint(Activity.DEALS, topic.play_minutes, topic)] if topic.deals else []
    if topic.contest:
        least = min(topic.contest.rounds * topic.round_minutes, free - _total(rules))
        contest = Stint(Activity.CONTEST, least, topic)
        return [[*rules, *deals, contest], [*rules, contest]]
    return [[*rules, *deals], shuffled] if deals else [shuffled]


def _extras(topic: Topic) -> list[Stint]:
    stints = [Stint(Activity.LESSON, LESSON_MINUTES, topic, name) for name in dict.fromkeys(topic.lessons)]
    if topic.puzzles:
        stints.append(Stint(Activity.PUZZLES, min(topic.puzzles * PUZZLE_MINUTES, LONGEST_PUZZLING), topic))
    # The rules are enough to take in at one meeting.
    if not (topic.lessons or topic.contest or topic.is_new):
        stints.append(Stint(Activity.IDEA, IDEA_MINUTES, topic))
    return stints


def _filled(stints: Sequence[Stint], free: int) -> list[Stint]:
    """Play takes up the slack. A club night's rounds can't stretch far, so friendly games follow them."""
    slack = free - _total(stints)
    growing = [stint for stint in stints if stint.activity in (Activity.DEALS, Activity.SHUFFLED)]
    if not growing:
        growing = [stint for stint in stints if stint.activity is Activity.CONTEST]
        if slack >= SHORTEST_PLAY:
            return [*stints, Stint(Activity.SHUFFLED, slack, growing[0].topic)]
    share, odd = divmod(slack, len(growing))
    extra = {stint: share + (place < odd) for place, stint in enumerate(growing)}
    return [replace(stint, minutes=stint.minutes + extra.get(stint, 0)) for stint in stints]


def _total(stints: Sequence[Stint]) -> int:
    return sum(stint.minutes for stint in stints)
