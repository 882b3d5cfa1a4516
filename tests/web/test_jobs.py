import html
import mimetypes
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace
from pathlib import Path
from threading import Barrier, Event, Semaphore
from unittest.mock import Mock, patch

import pytest
from werkzeug.datastructures import MultiDict

from cardprint import api, web
from cardprint.core.records import Verdict
from cardprint.core.seeds import undated_numbers
from cardprint.core.work import Stopped, each, stops
from cardprint.games import game_named
from cardprint.jobs import job_named, scoring
from cardprint.jobs.job import SHARED, Option
from cardprint.search import kernel
from cardprint.web.forms import Field, Form, Group
from cardprint.web.jobs import SCREENS
from cardprint.web.work import Outcome, Task
from tests.pdfs import text_of
from tests.wording.test_translation import write_words

pytestmark = pytest.mark.usefixtures("text_only")


def first_pdf(site, page):
    address = html.unescape(re.search(r'href="([^"]+\.pdf)"', page.text)[1])
    return text_of(site.get(address).data)


def refusal_beside(page, field):
    return html.unescape(re.search(rf'id="field-{field}-refusal"[^>]*>([^<]*)', page.text)[1])


@pytest.mark.parametrize("name", SCREENS)
def test_a_form_has_its_games_own_options_set_as_the_club_plays(site, name):
    Path("club.toml").write_text("[rules.hearts]\ntarget = 55\n[rules.montana]\nreshuffles = 4")
    assert site.get(f"/print/{name}").status_code == 200
    for game in filter(job_named(name).suits, api.games() if name != "reprint" else ()):
        page = site.get(f"/print/{name}?game={game.game}").text
        assert re.findall(r'name="rules\.([^"]+)"', page) == [rule.name for rule in game.rules]
        assert {"hearts": 'value="55"', "montana": '"4" selected'}.get(game.game, "") in page


@pytest.mark.parametrize(
    ("address", "typed", "printed"),
    [
        ("week?game=hearts", {"days": "1", "start": "2027-03-01", "level": "gentle"}, "1 March 2027"),
        ("rules?game=hearts", {"form": "sheet", "rules.target": "60"}, "60"),
        ("scorepad", {"names": "Ann\r\n\r\nBo\r\nCy, junior"}, "Cy, junior"),
        ("scorepad?game=other", {"title": "Gin <b>*Rummy*", "players": "9"}, "Gin <b>*Rummy*"),
        ("scorepad?game=other", {"language": "es"}, "Hoja de puntos"),
        ("puzzle", {"count": "1", "technique": "get-off-lead", "seed": "a"}, "Hearts"),
        ("deal?game=crazy-eights", {"players": "3", "seed": "a"}, "Crazy Eights"),
        ("course?game=crazy-eights", {"seed": "a"}, "Crazy Eights"),
        ("rules?game=pyramid", {"form": "sheet", "copies": "2"}, "Pyramid"),
    ],
)
def test_a_job_shows_its_pages_and_writes_nothing_until_it_is_saved(
    site, address, typed, printed, monkeypatch
):
    # One lesson makes a course.
    monkeypatch.setattr(eights := game_named("crazy-eights"), "techniques", eights.techniques[:1])
    page = site.post(f"/print/{address}", **typed)
    assert printed in first_pdf(site, page) and not list(Path().iterdir())


def test_a_form_starts_on_the_language_of_the_clubs_own_wording(site):
    write_words(Path("club-templates"), "{% block language %}de{% endblock %}")
    assert '"" selected>As usual' in site.get("/print/scorepad").text
    assert "-en-pad.pdf" not in site.post("/print/scorepad", language="").text
    assert "-en-pad.pdf" in site.post("/print/scorepad", language="en").text


def test_what_is_saved_is_what_was_shown(site):
    page = site.post("/print/deal?game=pyramid", seed="a", level="gentle")
    saved = site.post(re.search(r'action="([^"]+/save)"', page.text)[1])
    assert "Saved in" in saved.text and first_pdf(site, saved) == first_pdf(site, page)
    (records,) = Path("output").glob("*.jsonl")
    code = api.read_records(records)[0].code
    again = site.post("/print/reprint", codes=code.lower().replace("-", " "))
    assert first_pdf(site, again) == first_pdf(site, page)


def test_a_typed_deal_gets_its_verdict_and_its_table(site):
    rows = "2C 3C -- 4C\r\n2D 3D 4D --\r\n2H 3H 4H --\r\n2S 3S 4S --"
    page = site.post("/print/solve", text=rows, **{"rules.top": "4"})
    assert "winnable, in 1 move." in page.text and "Check that this is your table" in page.text


def test_a_new_option_is_declared_once(cardprint, site, monkeypatch):
    asked = []

    def print_scorepad(game, *, note="none", out="output"):
        asked.append(note)
        return []

    monkeypatch.setitem(SHARED, "note", Option("A line on top.", "TEXT", label="Top line"))
    monkeypatch.setattr(
        scoring, "SCOREPAD_JOB", replace(scoring.SCOREPAD_JOB, print=print_scorepad, calls=(), own={})
    )
    assert "A line on top.  [default: none]" in cardprint("scorepad --help").out
    cardprint("scorepad hearts --note typed")
    assert "Top line" in site.get("/print/scorepad").text
    site.post("/print/scorepad", note="filled in")
    assert asked == ["typed", "filled in"]


def test_too_little_time_names_the_field(site, monkeypatch):
    monkeypatch.setattr(
        "cardprint.jobs.answers.solve", lambda game: [replace(won, verdict=Verdict.UNKNOWN, moves=None)]
    )
    won = api.solve("montana", "2C 3C 4C --\n2D 3D 4D --\n2H 3H -- 4H\n2S 3S 4S --", rules={"top": 4})[0]
    assert "Allow more time with “Seconds to search”." in site.post("/print/solve", text="2C").text


def test_a_file_is_not_read_as_a_code(site):
    Path("deals.jsonl").write_text(api.reprint(["M37A-TARJ-A5E4"])[0].to_json())
    assert "code" in refusal_beside(site.post("/print/reprint", codes="deals.jsonl"), "codes")


@pytest.mark.parametrize(
    ("address", "field", "typed", "message"),
    [
        ("week", "days", "0", "“Number of days” must be from 1 to 1000"),
        ("week", "days", "seven", "whole number"),
        ("week", "start", "2027-02-30", "First day"),
        ("scorepad", "names", "Ann\nann\nBo", "Two players"),
        ("scorepad", "rules.target", "-3", "whole number"),
        ("reprint", "codes", "<b>&amp;", "code"),
        ("reprint", "codes", "", "Type the code"),
        ("solve", "text", "7H <script>", "no cards"),
        ("solve", "code", "M37A-TARJ-A5E3", "not a deal code"),
        ("solve", "code", "M37A-TARJ-A5E4", "not a code for montana"),
        ("scorepad", "names", "Ann, ann, Bo", "Two players"),
    ],
)
def test_a_refusal_stands_beside_its_field_with_what_was_typed(site, address, field, typed, message):
    page = site.post(f"/print/{address}", **{field: typed})
    assert message in refusal_beside(page, field) and "--" not in refusal_beside(page, field)
    assert html.escape(typed) in page.text and "<script>" not in page.text and "<b>" not in page.text


def endless(progress):
    progress("Dealing", 2, 7)
    for _ in undated_numbers("a", 0):
        time.sleep(0.01)


def test_work_shows_on_every_screen_and_is_stopped_in_the_middle_of_a_deal(site):
    first, second = (site.worker.begin(Task(title, endless, "/print/week")) for title in ("Deals", "More"))
    assert site.get(f"/work/{first.key}/step").json["words"] == "Dealing: 2 of 7"
    for address in ("/", "/term", "/night", "/club", "/nowhere", f"/work/{second.key}"):
        assert site.get(address).text.count(f'action="/work/{first.key}/cancel"') == 1
    site.client.post(f"/work/{second.key}/cancel", data={"token": site.token})
    assert second.ended.is_set() and not first.ended.is_set(), "one that waits needn't wait to be cancelled"
    page = site.post(f"/work/{first.key}/cancel").text
    assert "Show the pages" in page and "Cancelled: Deals." in page and "/work/" not in page


def test_a_search_and_its_helpers_stop_when_asked(site):
    searching, left = Barrier(3), Semaphore(0)

    def search(_):
        searching.wait()
        try:
            while True:
                one_slice()
        finally:
            left.release()

    with (
        patch.object(kernel, "_prepared", return_value=(Mock(signatures=[]), None)),
        patch.dict(kernel._marked),
    ):
        one_slice = kernel.kernel(lambda: None)
        task = site.worker.begin(Task("Solving", lambda progress: each(search, "ab", "Solving", 2, progress)))
        searching.wait()
        site.post(f"/work/{task.key}/cancel")
        assert task.was_stopped and left.acquire(timeout=30) and left.acquire(timeout=30)


def test_a_puzzle_is_stopped_between_one_search_and_the_next():
    (puzzle,) = api.puzzle("hearts", level="gentle", seed="a")
    (stop := Event()).set()
    (asked := copy_context()).run(stops.set, (stop,))
    with pytest.raises(Stopped):
        asked.run(api.reprint, [puzzle.code])


def test_work_that_ended_unseen_stays_in_view_until_it_is_opened(site):
    site.worker.begin(task := Task("Deals", lambda progress: api.week(days=0), "/print/week")).ended.wait()
    assert "This has ended" in site.get("/night").text
    assert "must be from 1" in site.get(f"/work/{task.key}").text
    assert "This has ended" not in site.get("/night").text


def test_two_clicks_at_one_moment_start_one_job(site):
    form = {"token": site.token, "once": re.search(r'name="once" value="(.*?)"', site.get("/").text)[1]}
    with ThreadPoolExecutor() as clicks:
        first, second = clicks.map(lambda _: site.app.test_client().post("/print/scorepad", data=form), "ab")
    assert first.location == second.location and len(site.worker.tasks) == 1


def test_every_form_is_sealed_against_a_double_click():
    for template in (Path(web.__file__).parent / "templates").rglob("*.html"):
        for form in re.findall(r'(?s)<form[^>]*method="post".*?</form>', template.read_text("utf-8")):
            assert re.search(r"seal\(\)|(fields|settings)\(", form) or 'id="grid"' in form, template


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ann, Bo,Cy,", ["Ann", "Bo", "Cy"]),
        ('Ann, "Bo, junior"', ["Ann", "Bo, junior"]),
        ("Ann,\r\nBo, junior\r\nCy, Di, Ed", ["Ann", "Bo, junior", "Cy", "Di", "Ed"]),
        ("Flo, Mrs, JP\r\nAnn", ["Flo, Mrs, JP", "Ann"]),
    ],
)
def test_commas_part_names_but_for_one_that_is_known(typed, names):
    box = Field("names", "Names", "lines", "Flo, Mrs, JP")
    assert Form([Group("", [box])], MultiDict({"names": typed})).names("names") == names


def test_a_script_is_sent_as_one_whatever_the_computer_calls_it(site):
    mimetypes.add_type("text/plain", ".js")
    with site.restarted().get("/static/night.js") as script:
        assert script.mimetype == "text/javascript"


def test_the_reason_for_a_wait_is_given_only_while_it_lasts(site):
    def slow(progress):
        kernel.log.info(kernel.PREPARING, extra={"while_waiting": True})
        return Outcome()

    site.worker.begin(task := Task("Deals", slow))
    task.ended.wait()
    assert "Preparing" in site.get(f"/work/{task.key}/step").text
    assert "Preparing" not in site.get(f"/work/{task.key}").text


def test_a_fault_of_ours_leaves_the_page_working(site):
    site.worker.begin(broken := Task("Deals", lambda progress: 1 / 0))
    site.worker.begin(after := Task("Deals", lambda progress: Outcome()))
    after.ended.wait()
    assert site.get(f"/work/{broken.key}").status_code == 500 and after.outcome


def test_a_mistake_in_the_club_file_is_told_with_its_line(site):
    Path("club.toml").write_text('name = "Oak"\npapr = "a4"')
    assert "line 2" in site.get("/").text and "line 2" in site.get("/print/week").text


def test_a_week_offers_its_booklet_first_and_counts_the_paper(site):
    page = site.post("/print/week?game=pyramid", days="1", level="gentle", png="yes").text
    (task,) = site.worker.tasks.values()
    pages = {file.path.name.split("-")[-1]: file.pages for file in task.outcome.files}
    offered = re.findall(r'(?s)aria-label="[^"]*-(\w+\.pdf)">(?:(?!</section>).)*?<b>(\d+) sheet', page)
    assert offered[0] == ("booklet.pdf", str(-(-pages["booklet.pdf"] // 2)))
    assert ("hints.pdf", str(pages["hints.pdf"])) in offered
    # A folded booklet's first sheet has its last answers on it.
    assert "reading-order.pdf?page=1" in re.search(r'<img[^>]*src="([^"]+)"', page)[1]
    saved = site.get(re.search(r'href="([^"]+)">Save this picture', page)[1])
    assert saved.data.startswith(b"\x89PNG") and "attachment" in saved.headers["Content-Disposition"]
