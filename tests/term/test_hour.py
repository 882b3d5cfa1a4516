"""The leader's plan for a meeting."""

import datetime
import re
from dataclasses import replace
from functools import cache
from itertools import cycle, product

import pytest

from cardprint import api
from cardprint.clubfile.club import Club, Contest, Meeting, Slot
from cardprint.core.levels import Level
from cardprint.games import GAMES, game_named
from cardprint.handouts.course import Lesson, taught
from cardprint.handouts.printing import ready_stationery
from cardprint.kinds.table.game import TableGame
from cardprint.page.document import Listing, Table
from cardprint.page.text import bare
from cardprint.term.hour import PLAY, Activity, Topic, seating, timetable
from cardprint.term.plan import hour_plan
from cardprint.term.week import Week

DAY = datetime.date(2027, 1, 4)
COUNTS = (1, 5, 17, 30)
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


@cache
def stationery():
    return ready_stationery(None, "", Club().style)


def topic(name, rules=None, **parts):
    game = game_named(name)
    return Topic(game, game.house_rules(rules or {}), **parts)


def plan(name, rules=None, *, members=12, minutes=60, pairs=False, records=(), lessons=(), new=(), **parts):
    """The page's lines of text, for a week of one game."""
    game = game_named(name)
    rules = game.house_rules(rules or {})
    slots = tuple(Slot(record.game, False, None, 1, DAY) for record in records)
    meeting = Meeting(
        2, DAY, slots, tuple((name, each) for each in lessons), own_rules={name: rules}, **parts
    )
    # A game is new unless an earlier meeting had it.
    before = Meeting(1, DAY, (), own_rules={name: rules}, shuffled=tuple({*meeting.games} - {*new}))
    club = Club(members=members, minutes=minutes, pairs=pairs, meetings=(before, meeting))
    lessons = [Lesson(name, each, rules, "", ()) for each in lessons]
    lines, blocks = [], hour_plan(Week(club, meeting, records, lessons, None), stationery())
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
def test_any_week_fills_any_meeting_and_loses_nothing(game):
    contests = (None, Contest(game.name, 3, 1, 0), Contest(game.name, 9, None, 0))
    lengths = cycle((30, 44, 45, 60, 89, 90, 180))
    for new, lessons, puzzles, deals, contest, others in product(
        (False, True), ((), ("a",), tuple("abcd")), (0, 7), (0, 3), contests, (0, 6)
    ):
        own = topic(game.name, is_new=new, lessons=lessons, puzzles=puzzles, deals=deals, contest=contest)
        rest = [topic(other.name, deals=1, is_new=True) for other in GAMES if other is not game][:others]
        stints, for_home = timetable([own, *rest], minutes := next(lengths))
        assert sum(stint.minutes + stint.pause for stint in stints) == minutes
        assert min(stint.minutes for stint in stints[1:-1]) >= 4
        assert any(stint.activity is Activity.CONTEST for stint in stints) == bool(contest)
        mentioned = [stint.activity for stint in (*stints, *for_home) if stint.topic == own]
        assert mentioned.count(Activity.LESSON) == len(lessons)
        assert (Activity.DEALS in mentioned, Activity.PUZZLES in mentioned) == (bool(deals), bool(puzzles))
        for each in {stint.topic for stint in stints[1:-1]}:
            done = {stint.activity: stint.minutes for stint in stints if stint.topic == each}
            assert (Activity.RULES in done) == each.is_new and done.keys() & set(PLAY)
            if Activity.DEALS in done and each.game.name != "pyramid":
                assert 7 <= done[Activity.SETUP] <= 25


@pytest.mark.parametrize("children", [False, True])
def test_a_starter_fits_its_hour_and_is_sociable_with_no_digits_to_deal_by(children, tmp_path):
    club, met = api.read_club(api.init(tmp_path, children=children)[0].path), []
    for meeting in club.meetings:
        topics = []
        for name in meeting.games:
            rules, slots = club.rules_at(meeting, name), [s for s in meeting.slots if s.game == name]
            levels = [slot.level for slot in slots if not slot.is_puzzle]
            assert not levels or (name in ("montana", "pyramid") and len(set(levels)) == 2)
            lessons = tuple(lesson for game, lesson in meeting.lessons if game == name)
            parts = ((name, rules) not in met, lessons, len(slots) - len(levels), len(levels))
            topics.append(Topic(game_named(name), rules, *parts, contest=meeting.contest))
            met.append((name, rules))
        stints, for_home = timetable(topics, club.minutes)
        assert not for_home and any(stint.topic and not stint.topic.is_patience for stint in stints)


def test_pairs_halve_the_decks_and_the_table_for_patience_alone():
    alone, paired = (plan("montana", members=17, pairs=pairs, records=[dealt("montana")]) for pairs in (0, 1))
    assert "17 decks" in alone and "90 cm of table: 16 m" in alone
    assert "9 decks" in paired and "17 pencils" in paired and "90 cm of table: 9 m" in paired
    assert "17 decks" in plan("peanuts", members=17, pairs=True, shuffled=("peanuts",))


def test_a_pyramid_needs_a_deck_each_only_once_it_is_shuffled():
    records = [dealt("pyramid")] * 4
    assert re.search("3 decks.*\n.*only a pencil", plan("pyramid", records=records))
    assert re.search("12 decks.*\n.*60 cm", plan("pyramid", records=records, minutes=120))


def test_a_new_game_is_played_before_its_lesson():
    assert re.search("Play Hearts.*\\n.*Lesson", plan("hearts", lessons=["duck"], new=["hearts"]))
    assert re.search("Lesson.*\\n.*Play Hearts", plan("hearts", lessons=["duck"]))


def test_members_pick_between_levels():
    records = [replace(dealt("montana"), level=level) for level in (Level.GENTLE, Level.HARD)]
    assert "Each pair picks a deal" in plan("montana", records=records, pairs=True)
    assert "picks" not in plan("montana", records=records[:1] * 2)


def test_a_short_meeting_shuffles_and_says_what_goes_home():
    page = plan(
        "montana", minutes=30, records=[dealt("montana")], new=["montana"], shuffled=("crazy-eights",)
    )
    assert "The 30 minutes" in page and "13–28 Play Montana with shuffled cards" in page
    assert "To take home, for lack of time: the Montana deal." in page
    assert "no time to play Crazy Eights" in page


@each_game
def test_each_lesson_has_its_sentence_and_its_mistake(game):
    rules = game.house_rules({})
    say = stationery().voice(game, rules)
    for technique in taught(game, rules):
        page = plan(game.name, lessons=[technique.name])
        assert f"“{bare(say(technique.idea))}”".replace("\xa0", " ") in page
        assert page.count("Ask") == 2  # once about the mistake, and once at the close


@each_game
def test_each_kind_of_week_for_any_number(game):
    for members in (0, *COUNTS):
        assert "Teach " in plan(game.name, members=members, rule_sheets=(game.name,))
        page = plan(game.name, members=members, records=[dealt(game.name)])
        assert "Play the deal" in page
        assert ("Set up the deal." in page) == (game.name != "pyramid")
        assert "Teach " not in page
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
    assert "5–10 Today’s idea" in page and "10–30 Set up the first deal." in page
    assert "30–55 Play the first deal." in page
    assert "The other deals are for quick players, or to take home." in page


def test_a_night_keeps_its_pace_in_a_meeting_of_any_length():
    assert "Even one round won’t fit" in plan("hearts", contest=Contest("hearts", 3, None, 0))
    assert "Stop after round 2," in plan("hearts", contest=Contest("hearts", 3, 2, 0))
    page = plan("hearts", minutes=180, contest=Contest("hearts", 3, 2, 0))
    assert (
        "every 22 minutes" in page
        and "71–175 Play friendly games" in page
        and "count. Stop for a 10-minute break" in page
    )
    page = plan("hearts", contest=Contest("hearts", 3, 1, 0))
    assert "ends after 1 hand, whatever the score. Change tables about every 12 minutes" in page
    assert "reaches 100" not in page


def test_the_idea_and_the_trap_are_those_of_the_first_deal():
    game = game_named("pyramid")
    record = game.select(Level.MEDIUM, game.house_rules({}), 1, range(10**6))
    coach, say = game.coach(record), stationery().voice(game, record.rules)
    page = plan("pyramid", records=[record])
    assert f"Today’s idea: {bare(say(coach.today.title))}." in page
    traps = [
        f"at step {number} of its solution. {bare(say(note.words))}".replace("\xa0", " ")
        for number, step in enumerate(coach.steps, 1)
        for note in coach.notes
        if note.at in step.moves
    ]
    assert sum(trap in page for trap in traps) == 1
