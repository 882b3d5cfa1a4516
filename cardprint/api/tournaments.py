"""Tournament night."""

from collections.abc import Iterable, Sequence

from cardprint.api.output import Folder, Written, records_file
from cardprint.api.printing import print_set, ready_stationery
from cardprint.api.work import Progress, each, within
from cardprint.club.names import checked_names
from cardprint.club.tournament import Sitting, plan
from cardprint.core.errors import CardprintError
from cardprint.core.options import HouseRules
from cardprint.core.seeds import fresh_seed
from cardprint.games import game_named
from cardprint.kinds.table.game import TableGame
from cardprint.page.style import Style

ROUNDS, DEALS, ENTRANTS = range(1, 13), range(1, 13), range(2, 201)


def tournament(
    game: str,
    names: Iterable[str],
    *,
    rounds: int = 3,
    deals: int = 1,
    seed: str | None = None,
    rules: HouseRules | None = None,
    progress: Progress | None = None,
) -> list[Sitting]:
    """Who sits at each table in each round, and the deals that all tables of that size play."""
    chosen, entrants = game_named(game), checked_names(names)
    if not isinstance(chosen, TableGame):
        raise CardprintError(
            f"{chosen.name} is played alone, so needs no seating. Try: cardprint deal {chosen.name}"
        )
    within(len(entrants), ENTRANTS, "The number of --names")
    rounds, deals = within(rounds, ROUNDS, "--rounds"), within(deals, DEALS, "--deals")
    used = fresh_seed() if seed is None else seed
    planned = plan(chosen, chosen.house_rules(rules or {}), entrants, rounds, deals, used)
    seated = each(lambda _: next(planned), range(rounds), "Seating", 1, progress)
    return [sitting for sittings in seated for sitting in sittings]


def print_tournament(
    sittings: Sequence[Sitting],
    *,
    out: Folder = "output",
    club: str = "",
    style: Style | None = None,
    progress: Progress | None = None,
) -> list[Written]:
    """The seating list, table cards, pads with the names filled in, and set-up sheets."""
    from cardprint.handouts.tournament import TournamentSheets

    stationery = ready_stationery(out, club, style)
    documents = TournamentSheets(sittings, stationery).documents()
    deals = {deal.code: deal for sitting in sittings for deal in sitting.deals}
    name = f"{sittings[0].deals[0].game}-tournament"
    return print_set(out, name, documents, stationery.style, progress, records_file(deals.values()))
