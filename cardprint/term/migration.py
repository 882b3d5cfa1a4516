"""Giving records to the folders of releases that kept none. Nothing else in a term is ever inferred.

A folder's own pages say which week it is and what its lesson was. Where they leave a doubt, it is refused.
"""

import datetime
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cardprint.clubfile.club import Club, Meeting
from cardprint.core.codes import ALPHABET, read_code
from cardprint.core.errors import CardprintError
from cardprint.core.reading import read_text
from cardprint.core.record_files import MOST_MEGABYTES, json_objects
from cardprint.deals.checking import read_records
from cardprint.games import game_named, game_of
from cardprint.handouts.course import Answers, Lesson, LessonSheets, lesson
from cardprint.handouts.printing import ready_stationery
from cardprint.night.draft import is_as_written
from cardprint.page.text import bare
from cardprint.render.png import pdf_facts, pdf_words
from cardprint.term.finding import WEEK
from cardprint.term.made_from import digests, settings_of
from cardprint.term.week_record import CLOSING, DEALS, LEADER, WEEK_RECORD, WeekRecord, digest, term_of

# What those releases wrote. These names stay as they are, whatever later ones call their files.
LESSON, CHART, WORKBOOK, STAMP = "lesson.pdf", "night-seating.pdf", "night-scores.xlsx", ".made-from.json"
PAGE = re.compile(r"term-(\d{4}-\d\d-\d\d)-week-(\d+)\.html")
WRITTEN = re.compile(
    r"(members|lesson|tables|hints|last-week)(-large-print)?\.pdf|(leader|night-(seating|tables|setup))\.pdf"
    rf"|print\.csv|(night-)?deals\.jsonl|{WORKBOOK}|{STAMP}|{PAGE.pattern}"
    r"|\.[0-9a-f]{8}-\d+\.old"  # left by a run that was killed
)
CODE = re.compile(rf"[{ALPHABET}]{{4}}(?:-\s*[{ALPHABET}]{{4}}){{2}}(?:-\s*[{ALPHABET}]+)?")


class Found(NamedTuple):
    """What a folder says of itself. With no `week`, it has deals that were never printed."""

    date: datetime.date
    path: Path
    week: int | None
    club: str = ""
    starts: str = ""
    has_record: bool = False


def adopt(club: Club, folders: Sequence[Path]) -> dict[Path, WeekRecord]:
    """Records for those of the folders that are this term's. It changes nothing on the disk."""
    term = term_of(club)
    dates = {path: date for path in folders if (date := _date(path)) and date > term.starts - WEEK}
    if not dates:
        return {}
    # Folders that have their records take part, so that an interrupted migration ends as a whole one does.
    beside = sorted(path for path in folders[0].parent.iterdir() if path.is_dir())
    found = [each for path in beside if (each := _found(path, club))]
    weeks = _numbered(club, [each for each in found if _is_of_term(each, club)])
    read = {week: _record(club, club.meetings[week - 1], each) for week, each in weeks.items()}
    records = {}
    for week, record in read.items():
        if (weeks[week].path / LEADER).exists():
            settings = settings_of(club, week, read) | _settings(club, club.meetings[week - 1], weeks[week])
            record = replace(record, settings=settings).answering(read.get(week - 1))
        records[weeks[week].path] = record
    for path in (path for path in dates if path.name.startswith("end") and dates[path] <= term.ends):
        records[path] = WeekRecord(name=path.name, week=CLOSING, seed="", files=_files(path), term=term)
    return records


def _date(folder: Path) -> datetime.date | None:
    with suppress(ValueError):
        return datetime.date.fromisoformat(folder.name.removeprefix("end-of-term-from-"))
    return None


def _found(folder: Path, club: Club) -> Found | None:
    starts = term_of(club).starts
    if not (date := _date(folder)) or folder.name != str(date) or date <= starts - WEEK:
        return None
    # The term began on the folder's day of the week, even if the club has changed its day since.
    starts += datetime.timedelta(date.weekday() - starts.weekday())
    if (folder / WEEK_RECORD).exists():
        with suppress(ValueError, KeyError, TypeError):
            week = int(json.loads((folder / WEEK_RECORD).read_bytes())["week"])
            return Found(date, folder, week, has_record=True)
        return None
    facts = _facts(folder / LEADER) or _facts(folder / "members.pdf")
    title, name = facts.get("Title", ""), _name(club, facts)
    if page := next(filter(None, (PAGE.fullmatch(path.name) for path in sorted(folder.iterdir()))), None):
        return Found(date, folder, int(page[2]), name, page[1])
    if len(numbers := re.findall(r"\d+", title)) == 1 and int(numbers[0]):
        return Found(date, folder, int(numbers[0]), name, str(starts))
    is_a_week = title or (folder / DEALS).exists() or (folder / WORKBOOK).exists()
    return Found(date, folder, None, name, str(starts)) if is_a_week else None


def _facts(path: Path) -> Mapping[str, str]:
    """Nothing, unless the file is one of cardprint's PDFs."""
    with suppress(OSError, LookupError):
        if (facts := pdf_facts(path.read_bytes()))["Creator"] == "cardprint":
            return facts
    return {}


def _name(club: Club, facts: Mapping[str, str]) -> str:
    """The club's name when a PDF was made. Seeds kept any extra spaces in it, which pages did not."""
    printed = facts.get("Author", club.name)
    return club.name if printed.split() == club.name.split() else printed


def _is_of_term(found: Found, club: Club) -> bool:
    term = term_of(club)
    if found.week is None:
        return found.date < term.ends + WEEK
    latest_start = found.date - (found.week - 1) * WEEK
    if latest_start <= term.starts - WEEK and term.starts <= found.date <= term.ends and not found.has_record:
        raise _refusal(found, f"it is week {found.week} of a term that began before {term.starts}", "start")
    return term.starts - WEEK < latest_start <= term.ends


def _numbered(club: Club, found: Sequence[Found]) -> dict[int, Found]:
    """By week, the folders that need a record. Those of weeks past the programme's end are left alone."""
    calendar = {meeting.date: meeting.week for meeting in club.meetings}
    known: dict[int, Found] = {}
    for each in sorted(found, key=lambda each: (not each.has_record, calendar.get(each.date) != each.week)):
        # A week was made twice if the day was changed, and the folder on its present date is the one in use.
        first = known.setdefault(each.week, each) if each.week else each
        if first is not each and not first.has_record and calendar.get(first.date) != each.week:
            raise _refusal(each, f"{first.path} is week {each.week} as well", "dates")
    in_use = [each for each in found if each.week is None or known[each.week] is each]
    dates_hold = all(each.date in calendar and each.week in (None, calendar[each.date]) for each in in_use)
    for each in (each for each in in_use if each.week is None):
        weeks = _possible_weeks(club, each, in_use, known)
        if dates_hold and calendar[each.date] not in known:
            weeks = [calendar[each.date]]
        elif len(weeks) > 1:
            weeks = [week for week in weeks if _fits(each.path, club.meetings[week - 1])] or weeks
        if len(weeks) > 1:
            raise _refusal(each, "nothing in it says which week it is", "dates")
        known |= dict.fromkeys(weeks, each)
    return {week: each for week, each in known.items() if week <= len(club.meetings) and not each.has_record}


def _possible_weeks(club: Club, own: Found, found: Sequence[Found], known: Mapping[int, Found]) -> list[int]:
    """From one folder to the next the week's number goes up by one at least, and by one a week at most."""
    place = found.index(own)
    lows, highs = [place + 1], [(own.date - datetime.date.fromisoformat(own.starts)) // WEEK + 1]
    highs.append(len(club.meetings) - sum(each.week is None for each in found[place + 1 :]))
    for week, other in known.items():
        low, high = sorted((place - found.index(other), round((own.date - other.date) / WEEK)))
        lows.append(week + low)
        highs.append(week + high)
    return [week for week in range(max(lows), min(highs) + 1) if week not in known]


def _fits(folder: Path, meeting: Meeting) -> bool:
    dealt = {record.game for record in read_records(folder / DEALS)} if (folder / DEALS).exists() else set()
    has_a_stray_night = (folder / CHART).exists() and not meeting.contest
    return dealt <= {slot.game for slot in meeting.slots} and not has_a_stray_night


def _record(club: Club, meeting: Meeting, found: Found) -> WeekRecord:
    folder, seed = found.path, f"{found.club}/{found.starts}/{meeting.week}"
    if not _fits(folder, meeting) and any(_fits(folder, other) for other in club.meetings):
        raise _refusal(found, f"it was made as week {meeting.week}, which now has other games", "programme")
    lines = json_objects(read_text(folder / DEALS, MOST_MEGABYTES)) if (folder / DEALS).exists() else ()
    record = WeekRecord(
        name=f"term-{found.starts}-week-{meeting.week}",
        week=meeting.week,
        seed=seed,
        files=_files(folder),
        deals=tuple(fields for _, fields in lines),
        term=term_of(club),
    )
    return record.having(lessons=_lessons(club, meeting, found))


def _settings(club: Club, meeting: Meeting, found: Found) -> dict[str, object]:
    """What the pages are known to have been made from. None stands for a setting that has changed since.
    One of which that release kept no note is taken to be as it was."""
    style, stamp = club.style, {}
    with suppress(OSError, TypeError, ValueError):
        stamp = dict(json.loads((found.path / STAMP).read_bytes()))
    now = {
        "the paper": style.paper,
        "the ink": style.ink,
        "the logo": _stamped(style.logo),
        "the font": _stamped(style.font),
        "the club’s own wording": _stamped(style.templates),
        "the web address": style.address,
        "the members": (club.members, club.names if meeting.contest else ()),
        "how many need large print": club.large_print,
        "whether pages are shared": club.full_sets,
    }
    changed = [key for key in now.keys() & stamp if stamp[key] != digest(repr(now[key]).encode())[:16]]
    return dict.fromkeys(sorted(changed)) | {
        "the date": str(found.date),
        "the club’s name": found.club,
        "the meeting’s length": 60,
        "whether members play in pairs": False,
        "the notes under “At our club”": {},
    }


def _stamped(path: Path | str | None) -> list[bytes]:
    return [*map(bytes.fromhex, digests(path))]


def _files(folder: Path) -> dict[str, list[str]]:
    """A file has a digest only if replacing it can lose nothing."""
    files = {path.name: path for path in sorted(folder.iterdir()) if WRITTEN.fullmatch(path.name)}
    spare = {name: files[name].read_bytes() for name in (DEALS, STAMP, WORKBOOK) if name in files}
    if not is_as_written(spare.get(WORKBOOK, b"")):
        spare.pop(WORKBOOK, None)
    return {name: [digest(spare[name])] if name in spare else [] for name in files}


def _lessons(club: Club, meeting: Meeting, found: Found) -> Iterator[Lesson]:
    """The lessons that were handed out. Their puzzles come from the printed codes, which never change.
    Other questions may have, so their answers are taken from the leader's pack. Without it they are lost."""
    if not (facts := _facts(found.path / LESSON)):
        return
    words = pdf_words((found.path / LESSON).read_bytes())
    printed = [game_of(code).study(code) for code in map(read_code, CODE.findall(words))]
    seed = f"{_name(club, facts)}/{found.starts}/{meeting.week}"
    if not meeting.lessons or not {each.game for each in printed} <= {name for name, _ in meeting.lessons}:
        doubt = f"its {LESSON} is not the lesson of week {meeting.week}"
        raise _refusal(found, doubt, "programme and start", LESSON)
    answers = _answers(pdf_words((found.path / LEADER).read_bytes())) if _facts(found.path / LEADER) else []
    for place, (name, technique) in enumerate(meeting.lessons):
        game, puzzles = game_named(name), [p for p in printed if (p.game, p.technique) == (name, technique)]
        rules = puzzles[0].rules if puzzles else club.rules_at(meeting, name)
        taught = Lesson(name, technique, rules, seed, tuple(puzzles))
        # A club's own wording may leave the codes out.
        if not puzzles and not _is_printed(taught, words, club):
            taught = lesson(game, game.technique_named(technique), rules, seed)
        if len(answers) == len(meeting.lessons):
            yield replace(taught, printed=[answers[place]])
        else:
            yield replace(taught, printed=[] if _is_printed(taught, words, club) else [[]])


def _answers(pack: str) -> list[Answers]:
    """Each lesson's, from the words of a leader's pack. A page ends with a line of its own, its foot."""
    lessons: list[list[list[str]]] = []
    is_open = False
    for page in re.split(r"(?<!\r)\n", pack):
        head, *parts = re.split(r"(?m)^(\d+ · \(\w\).*)\r$", page.rpartition("\r\n")[0])
        if is_first := bool(parts and re.search(r"\n.* \d+: ", head)):
            lessons.append([])
        is_open = is_first or bool(is_open and parts and parts[0].startswith(f"{len(lessons[-1]) + 1} "))
        for title, reasons in zip(parts[::2] * is_open, parts[1::2], strict=False):
            paragraphs = re.split(r"\n(?=Why not)", reasons)
            lessons[-1].append([title, *(" ".join(each.split()) for each in paragraphs)])
    return [*lessons]


def _is_printed(taught: Lesson, words: str, club: Club) -> bool:
    """A table game's questions follow from the seed and have no codes, so their choices are looked for."""
    sheets = LessonSheets(taught, ready_stationery(None, club.name, club.style))
    questions, text = [*filter(None, [sheets.example]), *sheets.practice], "".join(words.split())
    for question in questions:
        choices = (re.escape("".join(bare(sheets.say(choice)).split())) for choice in question.choices)
        if not ((question.code and question.code in text) or re.search(".{0,12}".join(choices), text)):
            return False
    puzzle = game_named(taught.game).puzzle
    return bool(questions) or not (puzzle and puzzle.levels(sheets.technique, taught.rules))


def _refusal(found: Found, doubt: str, changed: str, file: str = "") -> CardprintError:
    return CardprintError(
        f"{found.path} has no record, since earlier releases kept none, and {doubt}. Nothing was changed. "
        f"Put the term's {changed} back as before, and make the term once: after that, any change is safe. "
        f"Or move {found.path / file} somewhere else, and have it made afresh."
    )
