"""Finding a league's files, reading each in whichever way fits, and putting them in the order of play."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from pathlib import Path

from cardprint.core.errors import CardprintError, quoted, together
from cardprint.core.options import HouseRules
from cardprint.core.problems import Part, Problem, Setting
from cardprint.core.reading import name_of
from cardprint.core.work import Progress
from cardprint.games import GAMES, AnyGame
from cardprint.kinds.table.game import TableGame
from cardprint.league.choices import League, halves
from cardprint.league.left_out import CHANGED, LeftOut, now_at, spot
from cardprint.night.evening import evening_of
from cardprint.night.workbook import night_in
from cardprint.scores.dates import either_way
from cardprint.scores.games import read_games
from cardprint.scores.questions import Choice, QuestionError, answer
from cardprint.scores.scorebook import Evening, NoScoresError, OtherGameError, OtherNightError
from cardprint.scores.spreadsheets import SCORE_FILES, Row, read_each

MESSAGES = {
    "skipped": "{} was passed over, as it holds no scores of this game.",
    "named_twice": "{} is named twice. It is counted once.",
    "same_game": "{} is the same game as {}, and is counted once. "
    "If they are two games, give them as rows of totals with different dates.",
    "same_night": "{} repeats what is in {}. Those games are counted once. "
    "If these are two nights, give each its own date, such as 2027-01-04: in the file, or else in its name.",
    "replaced": "{} is an earlier version of {}, which is counted in its place.",
    "differs": "{} is not counted, as {} is the right record of that game.",
    "left_out": "{} is left out.",
    "numbered": '"{}" and the like are each ranked as one person on every night. If the numbers went to '
    "other people, type the names in: a workbook has the sheet Names for that.",
    "unfinished": "{} is unfinished, and is not counted. To count it as it stands, ",
    "stopped": "{} is unfinished, and is counted as it stands.",
}
# What Excel, LibreOffice and the system keep beside a file.
UNSEEN = ("~$", ".", "__MACOSX")
OUR_HEADINGS = (["Place", "Player", "Games", "Wins"], ["file", "pages", "copies"])
DATE = re.compile(r"(?<!\d)(20\d\d)[-_. ]?(\d\d)[-_. ]?(\d\d)(?!\d)")


@dataclass(frozen=True)
class Notice:
    """`about` holds the files, games or names that it concerns; for a round, its file, number and lack."""

    kind: str
    about: tuple[str, ...]
    remedy: Part = field(default="", compare=False)
    is_news: bool = field(default=True, compare=False)  # or else nobody is told

    @property
    def problem(self) -> Problem:
        if self.kind == "skipped" and self.remedy:
            return Problem("This was passed over: ", self.remedy)
        if self.kind != "half_filled":
            return Problem(MESSAGES[self.kind].format(*self.about), self.remedy)
        which = Problem(f"{self.about[0]}: round", kind="round-of-file")
        return Problem(which, f" {self.about[1]} is half filled, and is not counted. ", self.remedy)

    @property
    def message(self) -> str:
        return str(self.problem)


def paths_in(files: Iterable[Path | str] | Path | str) -> list[Path]:
    return list(map(Path, [files] if isinstance(files, str | Path) else files))


def score_files_in(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(UNSEEN) for part in path.relative_to(folder).parts)
        if path.suffix.lower() in SCORE_FILES and not hidden and path.is_file():
            yield path


class ScoreFiles:
    """A league's files, each once, with what was said of each: `kept` in league.toml, or `typed` just now."""

    def __init__(self, game: AnyGame, given: Sequence[Path], kept: League, typed: League) -> None:
        self.typed, self.notices = typed, list[Notice]()
        listed = [kept.folder / night for night in kept.nights]
        others, found = {other.name for other in GAMES} - {game.name}, dict[Path, Path]()
        for place in (*given, *listed):
            for path in score_files_in(place) if place.is_dir() else [place]:
                if path.resolve() in found and place not in listed:
                    self.notices.append(Notice("named_twice", (str(path),)))
                elif others.isdisjoint(path.relative_to(place).parts[:-1]):
                    found.setdefault(path.resolve(), path)
        self.named = {*given, *listed}
        self.answers: dict[Path, dict[str, str]] = {path: {} for path in found.values()}
        self.left_out = {path: LeftOut() for path in found.values()}
        self._held: dict[Path, dict[str, tuple[str, str]]] = {path: {} for path in found.values()}
        self._take(kept, [kept.folder], is_typed=False)
        self._take(typed, [typed.folder, kept.folder, *filter(Path.is_dir, given)], is_typed=True)

    def _take(self, league: League, folders: Sequence[Path], *, is_typed: bool) -> None:
        """An answer about one file comes before one about all. What was kept may outlive its file."""
        for text in sorted(league.answer, key=lambda text: ":" in halves(text)[0]):
            subject, value = halves(text)
            about = self._about(subject, folders, "answer", is_typed=is_typed) if ":" in subject else None
            for path, topic in dict.fromkeys(self.answers, subject).items() if about is None else about:
                self.answers[path][topic] = value
        for text in league.leave_out:
            for path, place in self._about(text, folders, "leave_out", is_typed=is_typed):
                if text in league.held:
                    self._held[path][place] = text, league.held[text]
                else:
                    self.left_out[path][spot(place)] = text

    def _follow(self, path: Path) -> None:
        """Leave out each row that was left out, wherever it has moved to. Ask if it has changed."""
        file, places, questions = name_of(path), self.left_out[path], []
        for place, (text, held) in self._held[path].items():
            if places.get(spot(place)) or self.answers[path].get(CHANGED + place) == "count":
                continue
            if now := now_at(path, spot(place), held):
                places.setdefault(now, text if now == spot(place) else text.removesuffix(place) + now)
                continue
            was = quoted(held.splitlines()[0])
            cause = f"{file}: {place} was left out when it held {was}, but the file has changed since."
            count = Choice("Count what is there now", answer(CHANGED + place, "count", file))
            leave = Choice("Leave out what is there now", Setting("leave_out", f"{file}:{place}"))
            questions.append(QuestionError(cause, [count, leave], file))
        if questions:
            raise together(questions)

    def _about(
        self, text: str, folders: Sequence[Path], setting: str, *, is_typed: bool
    ) -> list[tuple[Path, str]]:
        """The files that FILE or FILE:MORE stands for, each with the rest of the text."""
        for cut in [*(colon.start() for colon in re.finditer(":", text)), len(text)]:
            file, more = text[:cut].strip().replace("\\", "/"), text[cut + 1 :].strip()
            places = {(folder / file).resolve() for folder in folders if file}
            paths = [path for path, whole in self._whole.items() if not places.isdisjoint(whole)]
            namesakes = [path for path in self.answers if is_typed and path.name == file]
            if paths or len(namesakes) == 1:
                return [(path, more) for path in paths or namesakes]
        if is_typed:
            fault = f": {quoted(text)} doesn't begin with just one of these files. Give its folder and name."
            raise CardprintError(Setting(setting), fault, parameter=setting)
        return []

    @cached_property
    def _whole(self) -> dict[Path, set[Path]]:
        """Each file's whole path, and those of the folders that it is in."""
        return {path: {path.resolve(), *path.resolve().parents} for path in self.answers}

    def read(self, read: Callable[[Path], list[Evening]], progress: Progress | None) -> list[Evening]:
        """A file that is no record of this game is refused if it was named, and else passed over."""

        def dated(path: Path) -> list[Evening]:
            try:
                self._follow(path)
                evenings = read(path)
            except CardprintError as error:
                if path not in self.named and isinstance(error, NoScoresError | OtherGameError):
                    why = error.problem if isinstance(error, OtherGameError) else ""
                    is_news = not isinstance(error, OtherNightError)
                    self.notices.append(Notice("skipped", (name_of(path),), why, is_news))
                    return []
                if path in self.named or all(isinstance(f, QuestionError) for f in error.faults or [error]):
                    raise
                without = Choice("Rank the others without it", Setting("leave_out", name_of(path)))
                cause = f"{name_of(path)} can't be counted until it is mended."
                raise together([error, QuestionError(cause, [without], name_of(path))]) from None
            if evenings and not any(one.results or one.half_filled for one in evenings):
                is_news = path in self.named or not evenings[0].night
                self.notices.append(Notice("skipped", (name_of(path),), is_news=is_news))
            day = _day_in(path)
            return [
                replace(one, path=path, day=one.day or (day if day in (one.meanings or [day]) else None))
                for one in evenings
            ]

        wanted = [path for path, places in self.left_out.items() if "" not in places]
        evenings = read_each(dated, wanted, progress)
        met = {text for places in self.left_out.values() for text in places.met}
        for text in (text for text in self.typed.leave_out if text not in met):
            fault = f": there is no game at {quoted(text)}. Name one like row 7, or round 2 table 3."
            raise CardprintError(Setting("leave_out"), fault, parameter="leave_out")
        self.notices += (Notice("left_out", (re.sub(r":(?![/\\])", ", ", text),)) for text in sorted(met))
        return evenings


def evenings_in(
    game: AnyGame,
    rules: HouseRules,
    path: Path,
    sheets: dict[str, list[Row]],
    *,
    count_unfinished: bool,
    answers: Mapping[str, str],
    members: Collection[str] = (),
    left_out: Collection[str] = (),
) -> list[Evening]:
    tops = [rows[0].texts for rows in sheets.values() if rows]
    if len(tops) == 1 and any(tops[0][: len(heading)] == heading for heading in OUR_HEADINGS):
        return []
    if isinstance(game, TableGame) and (book := night_in(game, rules, path, sheets, left_out)):
        return [evening_of(book, count_unfinished=count_unfinished)]
    return read_games(game, rules, name_of(path), sheets, answers=answers, members=members, left_out=left_out)


def _day_in(path: Path) -> date | None:
    for found in filter(None, map(DATE.search, (path.stem, path.parent.name))):
        with suppress(ValueError):
            return date(*map(int, found.groups()))
    return None


def natural(path: Path) -> list[tuple[int, str]]:
    """A key that sorts week 2 before week 10, and night-scores before night-2-scores."""
    pieces = re.findall(r"(\d{1,18})|(\D+)", str(path.parent / path.stem.removesuffix("-scores")).casefold())
    return [(int(digits), "") if digits else (-1, letters) for digits, letters in pieces]


def in_order(evenings: Sequence[Evening]) -> list[Evening]:
    """The evenings in the order of play, with those that have no date first.

    A date such as 04/01/2027 is read as the league's other dates are. If they don't show how, it is asked."""
    shown = {one.meanings.index(one.day) for one in evenings if one.day and len({*one.meanings}) > 1}
    if len(shown) == 1:
        (way,) = shown
        evenings = [one if one.day else replace(one, day=_day(one, way)) for one in evenings]
    by_name = sorted(evenings, key=lambda one: (natural(one.path), one.path.suffix))
    first, second = (sorted(by_name, key=lambda one: _day(one, way) or date.min) for way in (0, 1))
    if first != second:
        unsure = next(one for one in first if len({*one.meanings}) > 1 and not one.day)
        cause, readings = either_way(unsure.name, unsure.meanings)
        choices = [Choice(words, answer("dates", order)) for order, words in readings.items()]
        raise together([QuestionError(f"{name_of(unsure.path)}: {cause}", choices)])
    return first


def _day(evening: Evening, way: int) -> date | None:
    return evening.day or (evening.meanings[way] if evening.meanings else None)


def nights(evenings: Sequence[Evening]) -> list[list[Evening]]:
    """What shares a date is one night, and so is a folder of undated games, if there are several folders."""
    folders = len({one.path.parent for one in evenings})
    together: dict[object, list[Evening]] = {}
    for number, one in enumerate(evenings):
        key = one.day or (one.path.parent if one.loose and folders > 1 else number)
        together.setdefault(key, []).append(one)
    return list(together.values())
