"""What only Windows does: it refuses to move a file that is open, and has names that no file may take."""

import io
import sys
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

import pytest

from cardprint import api
from cardprint.core.errors import CardprintError
from tests.commands.test_breakdowns import contents
from tests.night.nights import NAMES, seated
from tests.web.conftest import shared_site, site  # noqa: F401

pytestmark = [
    pytest.mark.skipif(sys.platform != "win32", reason="windows/under_wine.py runs these"),
    pytest.mark.usefixtures("text_only", "dealt_once"),
]

CLUB = 'starts = 2027-01-04\nprogramme = [{ game = "crazy-eights", deals = 1 }]\n'
HAND = ("13", "5", "8", "0")


@contextmanager
def held(path, *, alone=False, seconds=60):
    """Keep a file open as a virus scanner does or, if `alone`, so that nothing else can even read it."""
    import _winapi as windows

    shared, or_a_folder = 0 if alone else 3, 0x02000000
    handle = windows.CreateFile(
        str(path), windows.GENERIC_READ, shared, 0, windows.OPEN_EXISTING, or_a_folder, 0
    )
    done = Event()

    def hold():
        done.wait(seconds)
        windows.CloseHandle(handle)

    (holder := Thread(target=hold)).start()
    try:
        yield
    finally:
        done.set()
        holder.join()


@pytest.fixture
def workbook(cardprint):
    return seated(cardprint, "hearts --rounds 1 --hands 1 --deals 0", NAMES[:4])


def typed(workbook):
    return [api.TypedHand(1, 1, api.read_night(workbook).tables[0].players, 1, HAND)]


@pytest.mark.parametrize("alone", [False, True])
def test_a_score_is_saved_though_its_workbook_is_held_for_a_moment(workbook, alone):
    hands = typed(workbook)
    with held(workbook, alone=alone, seconds=0.4):
        assert not api.enter_scores(workbook, hands)
    assert api.read_night(workbook).tables[0].hands[0].cells == HAND


@pytest.mark.parametrize("alone", [False, True])
def test_a_workbook_that_stays_open_is_said_to_be_and_is_unchanged(workbook, alone):
    hands, before = typed(workbook), contents()
    with held(workbook, alone=alone), pytest.raises(CardprintError, match="xlsx is open in another program"):
        api.enter_scores(workbook, hands)
    assert contents() == before


def test_a_file_of_ones_own_is_set_aside_once_it_is_let_go(cardprint):
    Path("club.toml").write_text(CLUB)
    cardprint("term")
    (mine := Path("output/2027-01-04/leader.pdf")).write_bytes(b"mine")
    with held(mine):
        assert "leader.pdf is open in another program" in cardprint("term").err
    assert mine.read_bytes() == b"mine" and cardprint("term").status == 0
    assert (mine.parent / "set-aside" / mine.name).read_bytes() == b"mine"


def test_a_snow_day_waits_for_a_folder_that_is_in_use(cardprint):
    Path("club.toml").write_text(CLUB)
    cardprint("term")
    deals = contents("output/2027-01-04")["deals.jsonl"]
    Path("club.toml").write_text(f"{CLUB}skip = [2027-01-04]")
    with held("output/2027-01-04"):
        assert "2027-01-04 is open in another program" in cardprint("term").err
    with held("output/2027-01-04", seconds=0.4):
        assert cardprint("term").status == 0
    assert contents("output/2027-01-11")["deals.jsonl"] == deals.replace(b'01-04"', b'01-11"')


def test_the_page_says_that_a_file_is_held(site, workbook):  # noqa: F811
    with held(workbook, alone=True):
        for address in (f"/output/{workbook.name}", f"/night/scores/{workbook.name}", "/night"):
            assert "is open in another program" in site.get(address).text, address


@pytest.mark.parametrize("name", ["con.csv", "NUL.csv", "aux .csv", "com1.week 2.csv"])
def test_an_upload_that_is_named_after_a_device_is_kept(site, name):  # noqa: F811
    rows = b"Ann,Bo,Cy\n" + b"0,26,26\n" * 4
    assert "Ann" in site.post("/night/league/upload?game=hearts", upload=(io.BytesIO(rows), name)).text
    (kept,) = Path("output/uploaded/hearts").iterdir()
    assert kept.read_bytes() == rows and not kept.is_reserved()
