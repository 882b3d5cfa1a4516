"""Random true games, and the files that a scorekeeper might keep of them. Nothing here uses cardprint."""

import datetime
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import accumulate

HEARTS, EIGHTS, PEANUTS, TALLIED = "hearts", "crazy-eights-scored", "peanuts", "crazy-eights"
PATIENCES = ["montana", "pyramid", "solitaire"]
TITLES = {HEARTS: "Hearts", EIGHTS: "Crazy Eights", PEANUTS: "Peanuts", TALLIED: "Crazy Eights"}
SEATS = {HEARTS: (3, 5), EIGHTS: (2, 5), PEANUTS: (2, 6)}
NAMES = [
    "Ann",
    "Bo",
    "Cy",
    "Diane",
    "Ed",
    "Mary Kate",
    "RD",
    "Søren",
    "José",
    "Zoë",
    "O'Neil",
    "Grandpa",
    "Priya",
    "Li Wei",
    "May",
    "Tomasz",
]
REMARKS = ["close one", "good fun", "new deck", "tea at 8", "", "", ""]


@dataclass
class Game:
    totals: dict
    winners: list
    cells: list = field(default_factory=list)  # of the plain form, by round and seat
    scores: list = field(default_factory=list)

    @property
    def running(self):
        return list(zip(*map(accumulate, zip(*self.scores, strict=True)), strict=True))


@dataclass
class Case:
    """The `files` hold the `games`: by name, the rows of a text file, or of each tab of a workbook."""

    game: str
    games: list
    files: dict
    doubts: list = field(default_factory=list)  # what excuses a question; an ordinary sheet has none
    has_rounds: bool = False


def a_round(game, luck, seats):
    if game == HEARTS:
        taken = [0] * seats
        for points in [26] if luck.random() < 0.08 else [13, 4, 4, 2, 1, 1, 1]:
            taken[luck.randrange(seats)] += points
        return [[points] for points in taken], [26 - points for points in taken] if 26 in taken else taken
    left = [luck.randint(1, 30 if game == EIGHTS else 8) for _ in range(seats)]
    left[luck.randrange(seats)] = 0
    if game == EIGHTS:
        return [[points] for points in left], [0 if points else sum(left) for points in left]
    counts = [[luck.randint(2, 24), peanuts] for peanuts in left]
    return counts, [middle - 2 * peanuts for middle, peanuts in counts]


def played(game, luck, players):
    own, best = Game({}, []), min if game == HEARTS else max
    while True:
        cells, scores = a_round(game, luck, len(players))
        own.cells.append(cells)
        own.scores.append(scores)
        own.totals = dict(zip(players, totals := own.running[-1], strict=True))
        own.winners = [name for name in players if own.totals[name] == best(totals)]
        if -52 in totals:
            return played(game, luck, players)
        if max(totals) >= (52 if game == PEANUTS else 100) and len(own.winners) == 1:
            return own


def dates(luck, count):
    first, form = (
        datetime.date(2027, 1, luck.randint(13, 28)),
        luck.choice(["%Y-%m-%d", "%d %b %Y", "%d/%m/%Y"]),
    )
    return [(first + datetime.timedelta(weeks=week)).strftime(form) for week in range(count)]


def turned(rows):
    return [list(column) for column in zip(*rows, strict=True)]


def with_column(rows, heading, cells):
    return [[*row, cell] for row, cell in zip(rows, [heading, *cells], strict=True)]


def dressed(luck, game, rows):
    """A title, a margin and a note below, none of which changes anything."""
    title = luck.choice([None, None, "Tuesday card club", f"{TITLES.get(game, game.title())} 2027"])
    below = luck.choice([[], [], [[], ["Kept by the secretary"]], [[], ["Next meeting is in the library"]]])
    margin = [""] * (luck.random() < 0.15)
    return [[*margin, *row] for row in [*([[title], []] if title else []), *rows, *below]]


def round_by_round(luck, game, own, form, doubts):
    players, is_pair = list(own.totals), game == EIGHTS and len(own.totals) == 2
    heading = luck.choice(["Round", "Hand", "Deal", "#"])
    titles = ["Middle", "Peanuts"] if game == PEANUTS else ["Points left" if game == EIGHTS else "Points"]
    if form == "listed":
        rounds = enumerate(own.cells, 1)
        turns = ([n, name, *cells] for n, row in rounds for name, cells in zip(players, row, strict=True))
        return [["Round", "Player", *titles], *turns]
    if form == "pad":
        top = ["", *(cell for name in players for cell in (name, *[""] * len(titles)))]
        rows = (
            [n, *(cell for cells, total in zip(*sums, strict=True) for cell in (*cells, total))]
            for n, sums in enumerate(zip(own.cells, own.running, strict=True), 1)
        )
        return [top, ["Round", *[*titles, "Total"] * len(players)], *rows]
    figures, title = own.scores, None
    if form == "running":
        figures, title = own.running, luck.choice(["Running totals", "Running total", None])
        doubts += ["running totals with no title"] * (not title)
        doubts += ["two players, and totals of points won or left"] * is_pair
    elif game == EIGHTS:
        title = luck.choice(["Points won", "Points left in hand", None])
        if title == "Points won":
            nothing = luck.choice([0, ""])
            figures = [[score or nothing for score in row] for row in figures]
        else:
            figures = [[cells[0] for cells in row] for row in own.cells]
        doubts += ["two players, and no title"] * (is_pair and not title)
    rows = [[heading, *players], *([n, *row] for n, row in enumerate(figures, 1))]
    extra = luck.choice([None, None, None, "Notes", "Dealer", "Check", "All"])
    if extra in ("Check", "All") and form == "columns":
        rows = with_column(rows, extra, [sum(cell or 0 for cell in row) for row in figures])
        doubts.append("a column of sums")
    elif extra in ("Notes", "Dealer") and form != "sideways":
        words = REMARKS if extra == "Notes" else players
        rows = with_column(rows, extra, [words[n % len(words)] for n in range(len(figures))])
    if form != "bare" and luck.random() < 0.4:
        rows.append(["Total", *own.totals.values(), *[""] * (len(rows[0]) - len(players) - 1)])
    if form == "sideways":
        rows = turned(rows)
        rows[0] = ["Player", *(n if n == "Total" else f"Round {n}" for n in rows[0][1:])]
    elif form == "bare":
        rows = [row[1:] for row in rows]
    return [*([[title]] if title else []), *rows, *[[f"Winner: {own.winners[0]}"]] * (luck.random() < 0.2)]


def rounds(luck):
    """Games kept round by round: one under another, a tab each, or a file each."""
    game = luck.choice(list(SEATS))
    form = luck.choice(["columns", "columns", "bare", "sideways", "running", "listed", "pad"])
    tables = [luck.sample(NAMES, luck.randint(*SEATS[game])) for _ in range(luck.choice([1, 1, 2, 3]))]
    case = Case(game, [played(game, luck, players) for players in tables], {}, has_rounds=True)
    parts = {
        f"Game {n}": round_by_round(luck, game, own, form, case.doubts) for n, own in enumerate(case.games, 1)
    }
    kept = luck.choice(["stacked", "files", "files", "tabs"])
    if kept == "stacked":
        rows = [row for title, part in parts.items() for row in ([title], *part, [])]
        case.files["scores.csv"] = dressed(luck, game, rows)
    elif kept == "tabs":
        case.files["scores.xlsx"] = {title: dressed(luck, game, part) for title, part in parts.items()}
    else:
        case.files = {f"{title}.csv": dressed(luck, game, part) for title, part in parts.items()}
    return case


def copies(luck):
    """Two games of the same players, and one of them again: whole, part-way, mistyped, or as its totals."""
    game = luck.choice([HEARTS, PEANUTS])
    players = luck.sample(NAMES, 4)
    games = [played(game, luck, players) for _ in range(2)]
    sheets = [[["Round", *players], *([n, *row] for n, row in enumerate(own.scores, 1))] for own in games]
    trouble, again = luck.choice(["copy", "part-way", "mistyped", "reordered", "totals"]), deepcopy(sheets[0])
    if trouble == "part-way":
        del again[-1]
    elif trouble == "mistyped":
        row = luck.choice(again[1:])
        row[1:3] = row[2], row[1]
    elif trouble == "reordered":
        again = [[row[0], *row[:0:-1]] for row in again]
    elif trouble == "totals":
        again = [["Final totals"], players, list(games[0].totals.values())]
    files = {"first.csv": sheets[0], "second.csv": sheets[1], luck.choice(["backup.csv", "old.csv"]): again}
    return Case(game, games, files, [trouble])


def season(luck, game, *, absences):
    least, most = SEATS[game]
    club = luck.sample(NAMES, luck.randint(max(least, 3) + absences, most + absences))
    tables = (luck.sample(club, len(club) - absences) for _ in range(luck.randint(2, 7)))
    games = [played(game, luck, players) for players in tables]
    return [name for name in club if any(name in own.totals for own in games)], games


def a_row_a_game(luck, club, games, absent=""):
    nights = zip(dates(luck, len(games)), games, strict=True)
    return [
        ["Date", *club],
        *([day, *(own.totals.get(name, absent) for name in club)] for day, own in nights),
    ]


def finals(luck):
    """A season of final totals, with a row or a column a game, or a row for each player's game."""
    game, absences = luck.choice(list(SEATS)), luck.random() < 0.5
    club, games = season(luck, game, absences=absences)
    case, form = Case(game, games, {}), luck.choice(["across", "across", "across", "down", "listed"])
    rows = a_row_a_game(luck, club, games, absent := luck.choice(["", "", "-"]))
    case.doubts += ["0 may be an absence"] * (
        game != EIGHTS and any(0 in own.totals.values() for own in games)
    )
    case.doubts += ["a dash may be 0"] * (game == EIGHTS and absences and absent == "-")
    if form == "listed":
        nights = zip(dates(luck, len(games)), games, strict=True)
        rows = [["Date", "Player", luck.choice(["Final score", "Score"])]]
        rows += [[day, *pair] for day, own in nights for pair in own.totals.items()]
    else:
        sums = [sum(own.totals.get(name, 0) for own in games) for name in club]
        others = {
            "Winner": [own.winners[0] for own in games],
            "Notes": [luck.choice(REMARKS) for _ in games],
            "Host": [luck.choice(club) for _ in games],
            "Table": [luck.randint(1, 3) for _ in games],
        }
        for heading in luck.sample(list(others), luck.randint(0, 2)) if form == "across" else ():
            rows = with_column(rows, heading, others[heading])
        if luck.random() < 0.3:
            rows.append(["Total", *sums, *[""] * (len(rows[0]) - len(club) - 1)])
        if form == "down":
            rows = turned(rows)
            rows[0][0] = "Player"
            if luck.random() < 0.5:
                rows[0][1 : len(games) + 1] = [f"Week {n + 1}" for n in range(len(games))]
    if all(line == sorted(line) for line in _lines(club, games)):
        case.doubts.append("every total climbs, as running totals do")
    case.files["season.csv"] = dressed(luck, game, rows)
    return case


def _lines(club, games):
    return [[own.totals[name] for own in games if name in own.totals] for name in club]


def strays(luck):
    """Final totals beside a column of numbers that is no player's, or with 0 for an absence."""
    game = luck.choice(list(SEATS))
    # At Crazy Eights a total of 0 is so common that no reader could take it for an absence.
    absences = game != EIGHTS and luck.random() < 0.4
    club, games = season(luck, game, absences=absences)
    rows = a_row_a_game(luck, club, games, absent=0)
    totals = [list(own.totals.values()) for own in games]
    columns = {
        luck.choice(["All", "Sum", "Together", "Gesamt"]): list(map(sum, totals)),
        luck.choice(["Top", "High", "Beste"]): list(map(max, totals)),
        luck.choice(["Moons", "Fines", "Guests"]): [0] * len(games),
        luck.choice(["Week", "No", "Abend"]): range(1, len(games) + 1),
        luck.choice(["Hands", "Rounds played"]): [len(own.scores) for own in games],
    }
    if absences and any(0 in own for own in totals):
        return strays(luck)
    heading = luck.choice(list(columns))
    rows = rows if absences else with_column(rows, heading, columns[heading])
    return Case(
        game, games, {"season.csv": dressed(luck, game, rows)}, ["0 for absent" if absences else heading]
    )


def folders(luck):
    """A season among its copies, its corrections, and files that are no part of it."""
    game = luck.choice(list(SEATS))
    club, games = season(luck, game, absences=False)
    rows = a_row_a_game(luck, club, games)
    trouble = luck.choice(["copy", "earlier copy", "correction", "accents", "other game", "summary", "slip"])
    case = Case(game, games, {"season.csv": rows}, [trouble])
    other = luck.choice(["a backup.csv", "season (2).csv"])
    if trouble in ("copy", "earlier copy"):
        case.files[other] = rows if trouble == "copy" else rows[:-1]
    elif trouble == "correction":
        case.files[other] = old = [list(row) for row in rows]
        row = luck.choice(old[1:])
        low, high = (row.index(end(row[1:])) for end in (min, max))
        row[low], row[high] = row[high], row[low]
    elif trouble == "accents":
        for own in games:
            own.totals["Renée"] = own.totals.pop(club[0])
            own.winners = ["Renée" if name == club[0] else name for name in own.winners]
        heads = (["Date", name, *club[1:]] for name in ("Renée", luck.choice(["Renee", "RENEE"])))
        case.files = {"autumn.csv": [next(heads), rows[1]], "winter.csv": [next(heads), *rows[2:]]}
    elif trouble == "other game":
        rival = luck.choice([name for name in SEATS if name != game])
        theirs = a_row_a_game(luck, *season(luck, rival, absences=False))
        case.files |= luck.choice(
            [{f"{TITLES[rival]}.csv": theirs}, {other: [[f"{TITLES[rival]} league"], *theirs]}]
        )
    elif trouble == "summary":
        sums = [rows[0][1:], list(map(sum, _lines(club, games)))]
        case.files = {
            "season.xlsx": {"Games": rows, luck.choice(["Season total", "Overall", "Sheet2"]): sums}
        }
    else:
        rows[1 + (at := luck.randrange(len(games)))][1] = luck.choice(["#REF!", "4o", "12.5"])
        del games[at]
    return case


def tallies(luck):
    """Crazy Eights with no score: a mark for each round won, or a list of winners."""
    club, mark, games, rows = luck.sample(NAMES, 5), luck.choice([1, "x", "✓"]), [], []
    is_list, is_summed = luck.random() < 0.3, luck.random() < 0.5
    for number, day in enumerate(dates(luck, luck.randint(1, 4)), 1):
        players = luck.sample(club, luck.randint(2, 5))
        won = luck.choices(players, k=1 if is_list else luck.randint(3, 6))
        wins = {name: won.count(name) for name in players}
        games.append(Game(wins, [name for name in players if wins[name] == max(wins.values())]))
        if is_list:
            rows.append([day, won[0], ", ".join(name for name in players if name != won[0])])
            continue
        rows += [[f"Game {number}"], ["Player", *range(1, len(won) + 1), "Wins"]]
        for name in players:
            rows.append(
                [name, *(mark if name == one else "" for one in won), wins[name] if is_summed else ""]
            )
        rows.append([])
    rows = [["Date", "Winner", "Others"], *rows] if is_list else rows
    return Case(TALLIED, games, {"wins.csv": dressed(luck, TALLIED, rows)})


def logs(luck):
    """A patience log, perhaps with blanks for losses, or with another patience in it or beside it."""
    game, rival = luck.sample(PATIENCES, 2)
    yes, no = luck.choice([("yes", "no"), ("Y", "N"), ("won", "lost"), (1, 0), ("✓", "✗"), ("yes", "")])
    club, case, rows = luck.sample(NAMES, 4), Case(game, [], {}), [["Name", "Deal", "Won?"]]
    for day in dates(luck, luck.randint(2, 5)):
        players = luck.sample(club, luck.randint(2, 4))
        winners = luck.sample(players, luck.randint(not case.games, len(players)))
        case.games.append(Game({name: int(name in winners) for name in players}, winners))
        rows += [[name, day, yes if name in winners else no] for name in players]
    case.doubts += ["blanks for losses"] * (no == "")
    theirs, extra = (
        [[name, "2027-06-01", yes] for name in club[:2]],
        luck.choice([None, None, "file", "column", "notes"]),
    )
    if extra == "file":
        case.files[f"{rival}.csv"] = [rows[0], *theirs]
    elif extra == "column":
        rows = with_column([*rows, *theirs], "Game", [game.title()] * (len(rows) - 1) + [rival.title()] * 2)
    elif extra == "notes":
        rows = with_column(rows, "Notes", [luck.choice(REMARKS) for _ in rows[1:]])
    case.files["log.csv"] = rows if extra == "column" else dressed(luck, game, rows)
    return case


KINDS = [rounds, copies, finals, strays, folders, tallies, logs]
