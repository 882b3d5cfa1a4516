"""A refusal names a flag on the command line, and what is on the screen on the page."""

import ast
import html
import io
import re
from pathlib import Path

import pytest

import cardprint
from cardprint import api
from cardprint.web.speaking import REMEDIES, spoken
from tests.night.nights import NAMES, fill, seated

PACKAGE = Path(cardprint.__file__).parent
COMMANDS = (
    "course deal explain games init puzzle reprint rules score scorepad serve solve standings survey term "
    "tournament verify week"
)
TYPED = re.compile(rf"(?<![\w-])--[a-z][a-z-]*\b(?!:)|\bcardprint ({COMMANDS.replace(' ', '|')})\b")
# The file to double-click is a script, which runs a command.
SCRIPTS = {"-P -m cardprint serve"}
# An option's help is declared with its job, and is shown only by the command line.
IN_HELP = '"cardprint games" lists them.'
GAME = "Anne,Bo,Cy\n" + "0,26,26\n" * 4

pytestmark = pytest.mark.usefixtures("text_only")


@pytest.fixture(scope="module")
def below_the_faces():
    """Every node of the code, with its file."""
    return [
        (path.relative_to(PACKAGE).as_posix(), node)
        for path in PACKAGE.rglob("*.py")
        if path.relative_to(PACKAGE).parts[0] not in ("cli", "web")
        and re.search(r"--[a-z]|cardprint [a-z]|kind=", source := path.read_text("utf-8"))
        for node in ast.walk(ast.parse(source))
    ]


def test_no_string_below_the_faces_names_a_flag_or_a_command(below_the_faces):
    docstrings = {node.value for _, node in below_the_faces if isinstance(node, ast.Expr)}
    assert not [
        (file, node.value)
        for file, node in below_the_faces
        if isinstance(node, ast.Constant) and node not in docstrings and node.value not in SCRIPTS
        if TYPED.search(str(node.value).removesuffix(IN_HELP))
    ]


def test_each_remedy_is_for_a_problem_that_exists_and_has_its_facts(below_the_faces):
    kinds = set()
    for _, node in below_the_faces:
        given = {word.arg: word.value for word in node.keywords} if isinstance(node, ast.Call) else {}
        if (kind := getattr(given.get("kind"), "value", None)) in REMEDIES:
            kinds.add(kind)
            assert not TYPED.search(REMEDIES[kind].format(**dict.fromkeys(given, "x")))
    assert kinds == set(REMEDIES)


def words(page):
    text = " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.text)).split())
    assert not TYPED.search(text)
    return text


def add_to_league(site, game, *files):
    sent = [(io.BytesIO(rows.encode()), f"{number}.csv") for number, rows in enumerate(files)]
    return site.post(f"/night/league/upload?game={game}", upload=sent)


@pytest.mark.parametrize(
    ("game", "rows", "flag", "remedy"),
    [
        ("montana", "Bring biscuits", "try: cardprint scorepad montana --csv", "0.csv: No results were"),
        ("hearts", "A,B,C\n13,13,0", "add --count-unfinished.", "tick “Count unfinished games”, in “How"),
        ("hearts", "Hand,A,B,C\n1,-26,0,0", "needs --rule moon=subtract.", "rule “Moon” set to subtract."),
        ("hearts", GAME + "13,13,0", "Is --rule target right?", "Is the house rule “Target” right?"),
        (
            "hearts",
            "Hand,A,B,C,D,E,F\n1,1,5,5,5,5,5",
            '"F"; --names says which are players.',
            '"F"; take out any that are not players.',
        ),
        (
            "crazy-eights",
            "Team,1,Wins\nA and B,1,1\nC and D,0,0",
            "Each partner is ranked: --answer 0.csv:pairs=partners",
            "Each partner is ranked Each pair",
        ),
        ("peanuts", "Round,A,B\n1,10,5\n2,22,11\n3,35,20", "--shape totals", "They are running totals"),
        ("crazy-eights-scored", "Nr1,A,B\n1,0,5", "column Nr1=other", "It is no player"),
        (
            "crazy-eights-scored",
            "Hand,Winner,Points\n1,Ann,60\n2,Bo,20\n3,Ann,50",
            "is missing. Give --names to list them.",
            "anyone who won no round is missing.",
        ),
    ],
)
def test_each_face_has_its_own_remedy_for_a_score_file(site, cardprint, game, rows, flag, remedy):
    Path("0.csv").write_text(rows)
    assert flag in cardprint(f"standings {game} --json 0.csv").err
    assert remedy in words(add_to_league(site, game, rows))


def test_two_spellings_are_joined_under_the_field_that_the_page_names(site, cardprint):
    page = words(add_to_league(site, "hearts", GAME, "Ann,Di,Ed" + "\n0,26,26" * 4))
    assert "Are they one person?" in page
    assert "--same Ann=Anne" in cardprint("standings hearts --json output").err
    for typed, remedy in (("Zed=Ann", "spelling in “Same person”."), ("Ann", "needs two names")):
        assert remedy in words(site.post("/night/league?game=hearts", then="show", same=typed))


def test_a_refused_upload_is_called_by_its_own_name_and_keeps_the_others_out(site):
    page = words(add_to_league(site, "hearts", GAME, "Bring biscuits"))
    assert " 1.csv" in page and "No file was added." in page and not Path("output").exists()


def test_a_nights_refusals_name_its_fields(site, cardprint):
    page = words(site.post("/night/new", names="A\nB\nC", players="4"))
    assert "“Number of players” says 4, but there are 3 names. Leave “Number of players” empty." in page
    path = seated(cardprint, "hearts --rounds 2 --hands 2 --deals 0", NAMES[:3])
    fill(path, {(1, 1): [(13, 0), (13, 1), (0, 25)], (2, 1): [(13,), (13,), (0,)]})
    page = words(site.get(f"/night/standings/{path.name}"))
    assert page.count("is half filled") == 1 and "Round 2 is half filled" in page
    assert "If time was called, tick “Count unfinished games”" in page
    assert "To play on, make “Rounds” 3." in words(site.post(f"/night/people/{path.name}", rounds="1"))
    fill(path, {(2, 1): [(-26,), (0,), (0,)]})
    assert "needs the house rule “Moon” set to subtract." in words(site.get(f"/night/scores/{path.name}"))


def test_a_missing_club_file_is_started_on_the_page(site, cardprint):
    assert "To make one, run: cardprint init" in cardprint("term").err
    with pytest.raises(api.CardprintError) as refused:
        api.read_club()
    assert spoken(refused.value) == "There is no club file club.toml. Start one in Your club."
