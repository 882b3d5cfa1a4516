"""Typesetting and writing one meeting's folder."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from cardprint.api.output import Content, Folder, Written, write_over
from cardprint.api.term_moves import LEADER, closing_folder
from cardprint.api.term_night import NIGHT, night_files
from cardprint.api.terms import lessons_of
from cardprint.club.club import Club
from cardprint.core.records import Record
from cardprint.handouts.stationery import Stationery
from cardprint.handouts.term.leader import Job, job_for, leaders_pack, print_list
from cardprint.handouts.term.members import NAMES, Handout, closing_handout, handouts
from cardprint.handouts.term.week import Edition, Week
from cardprint.render.pdf.file import count_pages, is_ours, render

PRINT_LIST, LARGE_PRINT = "print.csv", "-large-print"
OUR_PDFS = (*(f"{name}{size}.pdf" for name in NAMES for size in ("", LARGE_PRINT)), f"{NIGHT}-*.pdf")


class Folders:
    def __init__(
        self, club: Club, deals: Sequence[Sequence[Record]], stationery: Stationery, out: Folder
    ) -> None:
        self.club, self.deals, self.out = club, deals, out
        large = replace(stationery, style=replace(stationery.style, large_print=True))
        self.stationeries = {"": stationery, LARGE_PRINT: large}
        # A week's sheets are wanted again for the week after, and then never.
        self.editions = lru_cache(maxsize=2)(self._editions)

    def write(self, week: int) -> list[Written]:
        """The last week brings the folder of its own solutions with it."""
        before = self.editions(week - 1) if week > 1 else {}
        editions, meeting = self.editions(week), self.club.meetings[week - 1]
        files, jobs = self._typeset({size: handouts(own, before.get(size)) for size, own in editions.items()})
        night = night_files(self.club, meeting, self.out, self.stationeries[""])
        files |= {file.name: file.content for file in night if file.content}
        jobs += (Job(file.name, file.pages, file.copies, NIGHT) for file in night if file.copies)
        is_last, closing = meeting is self.club.meetings[-1], closing_folder(self.club.meetings[0].date)
        closes = is_last and bool(editions[""].solutions)
        pack, jobs = leaders_pack(editions[""], jobs, LEADER, closing if closes else None)
        files[LEADER] = Content(*render(pack, self.stationeries[""].style))
        written = self._put(str(meeting.date), files, jobs, staying=(file.name for file in night))
        if closes:
            last = self._typeset({size: [closing_handout(own)] for size, own in editions.items()})
            written += self._put(closing, *last)
        elif is_last and self.out is not None and Path(self.out, closing).is_dir():
            written += self._put(closing, {}, [])
        return written

    def _editions(self, number: int) -> dict[str, Edition]:
        meeting = self.club.meetings[number - 1]
        week = Week(self.club, meeting, self.deals[number - 1], list(lessons_of(self.club, meeting)))
        return {
            size: Edition(week, stationery, partial(count_pages, style=stationery.style))
            for size, stationery in self.stationeries.items()
        }

    def _typeset(self, by_size: Mapping[str, Iterable[Handout]]) -> tuple[dict[str, Content], list[Job]]:
        files, jobs = {}, []
        for size, own in by_size.items():
            for handout in own:
                name, pdf = (
                    f"{handout.name}{size}.pdf",
                    render(handout.document, self.stationeries[size].style),
                )
                files[name] = Content(*pdf)
                jobs.append(job_for(handout, name, pdf.pages, self.club, large_print=bool(size)))
        return files, [job for job in jobs if job.copies]

    def _put(
        self, folder: str, files: Mapping[str, Content], jobs: Sequence[Job], staying: Iterable[str] = ()
    ) -> list[Written]:
        written = write_over(self.out, {**files, PRINT_LIST: Content(print_list(jobs))}, folder)
        if self.out is not None:
            _clear_out(Path(self.out, folder), {*files, *staying})
        return written


def _clear_out(folder: Path, current: set[str]) -> None:
    """Remove what an earlier run printed and this one doesn't. A file of the user's may have such a name."""
    for path in (path for pattern in OUR_PDFS for path in folder.glob(pattern) if path.name not in current):
        with suppress(OSError):
            if is_ours(path.read_bytes()):
                path.unlink()
