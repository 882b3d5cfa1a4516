import html
import re
from dataclasses import replace
from pathlib import Path

import pytest

from cardprint import api
from cardprint.core.records import Verdict
from cardprint.jobs import job_named, scoring
from cardprint.jobs.job import SHARED, Option
from cardprint.search import kernel
from cardprint.web.jobs import SCREENS
from cardprint.web.work import Outcome, Task
from tests.pdfs import text_of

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
        ("puzzle", {"count": "1", "technique": "get-off-lead", "seed": "a"}, "Hearts"),
        ("deal?game=crazy-eights", {"players": "3", "seed": "a"}, "Crazy Eights"),
        ("course?game=crazy-eights", {"seed": "a"}, "Crazy Eights"),
        ("rules?game=pyramid", {"form": "sheet", "copies": "2"}, "Pyramid"),
    ],
)
def test_a_job_shows_its_pages_and_writes_nothing_until_it_is_saved(site, address, typed, printed):
    page = site.post(f"/print/{address}", **typed)
    assert printed in first_pdf(site, page) and not list(Path().iterdir())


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
    ],
)
def test_a_refusal_stands_beside_its_field_with_what_was_typed(site, address, field, typed, message):
    page = site.post(f"/print/{address}", **{field: typed})
    assert message in refusal_beside(page, field) and "--" not in refusal_beside(page, field)
    assert html.escape(typed) in page.text and "<script>" not in page.text and "<b>" not in page.text


def test_work_shows_its_progress_and_can_be_cancelled(site):
    def endless(progress):
        while True:
            progress("Dealing", 2, 7)
            task.ended.wait(0.01)

    site.worker.begin(task := Task("Deals", endless, "/print/week"))
    assert site.get(f"/work/{task.key}/step").json.items() >= {"ended": False, "done": 2, "total": 7}.items()
    page = site.post(f"/work/{task.key}/cancel").text
    assert "Show the pages" in page and "Cancelled: Deals." in page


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
