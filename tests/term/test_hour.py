"""The leader's plan for the hour."""

import datetime
from itertools import product

import pytest

from cardprint.clubfile.club import Club, Contest, Meeting, Slot
from cardprint.core.levels import Level
from cardprint.games import GAMES, game_named
from cardprint.handouts.course import Lesson, taught
from cardprint.handouts.printing import ready_stationery
from cardprint.kinds.table.game import TableGame
from cardprint.page.document import Listing, Table
from cardprint.page.text import bare
from cardprint.term.hour import Activity, Topic, seating, timetable
from cardprint.term.plan import hour_plan

DAY = datetime.date(2027, 1, 4)
COUNTS = (1, 5, 17, 30)
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def topic(name, rules=None, **parts):
    game = game_named(name)
    return Topic(game, game.house_rules(rules or {}), **parts)


def plan(name, rules=None, *, members=12, records=(), lessons=(), new=(), **parts):
    """The page's lines of text, for a week of one game."""
    game = game_named(name)
    rules = game.house_rules(rules or {})
    slots = tuple(Slot(record.game, False, None, 1, DAY) for record in records)
    meeting = Meeting(
        1, DAY, slots, tuple((name, each) for each in lessons), own_rules={name: rules}, **parts
    )
    club = Club(members=members, meetings=(meeting,))
    lessons = [Lesson(name, each, rules, "", ()) for each in lessons]
    lines = []
    blocks = hour_plan(meeting, records, lessons, new, club, ready_stationery(None, "", club.style))
    for block in (inner for outer in blocks for inner in getattr(outer, "blocks", [outer])):
        if isinstance(block, Table):
            lines += [" ".join(map(bare, row)) for row in block.rows]
        else:
            lines += map(bare, block.items if isinstance(block, Listing) else [block.text])
    return "\n".join(lines).replace("\xa0", " ")


def dealt(name, rules=None, players=None):
    game = game_named(name)
    return game.cards(0, 1, game.house_rules(rules or {}), players or game.usual_players)


@each_game
def test_everyone_is_counted_and_every_table_is_legal(game):
    for members, seats, deals in product(range(1, 41), game.players, (0, 1)):
        seated = seating(topic(game.name, deals=deals, seats=seats), members)
        assert sum(seated.tables) + seated.spare - seated.short == members
        assert set(seated.tables) <= set(game.players)
        assert not deals or members < seats or seats in seated.tables


@pytest.mark.parametrize(
    ("name", "rules", "decks"),
    [
        ("montana", {}, [1, 5, 17, 30]),
        ("hearts", {}, [1, 1, 5, 8]),
        ("crazy-eights", {"partners": True}, [1, 1, 4, 7]),
        ("peanuts", {}, [2, 5, 17, 30]),
    ],
)
def test_decks(name, rules, decks):
    assert [seating(topic(name, rules), members).decks for members in COUNTS] == decks


@each_game
def test_any_week_fills_the_hour_and_loses_nothing(game):
    contests = (None, Contest(game.name, 3, 1, 0), Contest(game.name, 9, None, 0))
    for new, lessons, puzzles, deals, contest, others in product(
        (False, True), ((), ("a",), tuple("abcd")), (0, 7), (0, 3), contests, (0, 6)
    ):
        own = topic(game.name, is_new=new, lessons=lessons, puzzles=puzzles, deals=deals, contest=contest)
        rest = [topic(other.name, deals=1, is_new=True) for other in GAMES if other is not game][:others]
        stints, left_over = timetable([own, *rest])
        assert sum(stint.minutes for stint in stints) == 60
        assert min(stint.minutes for stint in stints) >= 4
        assert (stints[-2].activity is Activity.CONTEST) == bool(contest)
        mentioned = [stint.activity for stint in (*stints, *left_over) if stint.topic == own]
        assert mentioned.count(Activity.LESSON) == len(lessons)
        assert (Activity.DEALS in mentioned, Activity.PUZZLES in mentioned) == (bool(deals), bool(puzzles))


@each_game
def test_each_lesson_has_its_sentence_and_its_mistake(game):
    rules = game.house_rules({})
    say = ready_stationery(None, "", Club().style).voice(game, rules)
    for technique in taught(game, rules):
        page = plan(game.name, lessons=[technique.name])
        assert f"“{bare(say(technique.idea))}”".replace("\xa0", " ") in page
        assert page.count("Ask") == 2  # once about the mistake, and once at the close


@each_game
def test_each_kind_of_week_for_any_number(game):
    for members in (0, *COUNTS):
        assert "Teach " in plan(game.name, members=members, rule_sheets=(game.name,))
        page = plan(game.name, members=members, records=[dealt(game.name)])
        assert "Set up and play the deal." in page
        assert "Teach " not in page
        assert "The goal:" in page
        if isinstance(game, TableGame):
            assert "Play 2 rounds" in plan(game.name, members=members, contest=Contest(game.name, 2, 1, 0))


@pytest.mark.parametrize(
    ("name", "rules", "usual", "instead"),
    [
        ("montana", {"top": 7}, "after a King", "take out every card higher than a 7"),
        ("montana", {"reshuffles": 0}, "Reshuffling too soon", "We play without"),
        ("montana", {"reshuffle-when": "any-time"}, "must be dead", "Picking up too much"),
        ("montana", {"spaces": "after-run"}, "aces are dealt", "aces stay out"),
        ("pyramid", {"sums": "pairs"}, "Three or more", "Two is the most"),
        ("pyramid", {"free-draw": True}, "Drawing too soon", "give it up by drawing again"),
        ("pyramid", {"covered-pair": False}, "only card on it", "can never be taken"),
        ("solitaire", {"draw": 1}, "three cards", "one card at a time"),
        ("solitaire", {"passes": 2}, "Never shuffle", "at most twice"),
        ("solitaire", {"take-back": True}, "stays up", "alternate colours"),
        ("hearts", {"passing": True}, "plays what they are dealt", "Pass three cards"),
        ("hearts", {"queen-breaks": False}, "or the Q♠ has been", "until a heart has been"),
        ("crazy-eights", {"partners": True}, "lowest hand", "both partners"),
    ],
)
def test_the_words_follow_the_house_rules(name, rules, usual, instead):
    page = plan(name, rules, rule_sheets=(name,))
    assert usual in plan(name, rule_sheets=(name,))
    assert usual not in page
    assert instead in page


def test_odd_tables_are_told_what_to_do():
    page = plan("hearts", members=17, records=[dealt("hearts")])
    assert "1 table of 5 and 3 tables of 4" in page
    assert "take out the 2♦ and 2♣" in page
    assert "other tables shuffle" in page
    assert "2 players short" in plan("hearts", members=1, rule_sheets=("hearts",))


def test_deals_that_the_hour_cannot_hold_go_home():
    page = plan("solitaire", records=[dealt("solitaire")] * 5)
    assert "play the first 2 deals." in page
    assert "The other deals are for quick players, or to take home." in page


def test_a_night_too_long_for_the_hour_says_so():
    assert "more than the hour has" in plan("hearts", contest=Contest("hearts", 3, None, 0))
    page = plan("hearts", contest=Contest("hearts", 3, 1, 0))
    assert "ends after 1 hand, whatever the score. Change tables about every 16 minutes" in page
    assert "reaches 100" not in page


def test_the_idea_and_the_trap_are_those_of_the_first_deal():
    game = game_named("pyramid")
    record = game.select(Level.MEDIUM, game.house_rules({}), 1, range(10**6))
    coach, say = game.coach(record), ready_stationery(None, "", Club().style).voice(game, record.rules)
    page = plan("pyramid", records=[record])
    assert f"Today’s idea: {bare(say(coach.today.title))}." in page
    traps = [
        f"at step {number} of its solution. {bare(say(note.words))}".replace("\xa0", " ")
        for number, step in enumerate(coach.steps, 1)
        for note in coach.notes
        if note.at in step.moves
    ]
    assert sum(trap in page for trap in traps) == 1
