"""The order in which a draft is mended. No stage leaves a graver aim worse than it found it."""

from collections.abc import Callable

from cardprint.core.chance import Stream
from cardprint.night.seating import quotas
from cardprint.night.seating.aims import Aim, Meetings
from cardprint.night.seating.night import Night
from cardprint.night.seating.room import Groups
from cardprint.night.seating.search import Search

# The steps without a gain after which the search gives up: so many for each seat of the night, up to a limit.
PATIENCE_A_SEAT, MOST_PATIENCE = 1_500, 70_000
# It tries so many times longer for what is promised.
PERSISTENCE = 5


def mended(night: Night, plan: list[Groups], stream: Stream) -> list[int]:
    """The faults that are left, the gravest first."""

    def wanted(needed: object, aim: Callable[[Night, list[Groups]], Aim]) -> list[Aim]:
        return [aim(night, plan)] if needed else []

    partners, byes = wanted(night.partners, quotas.partners), wanted(night.byes, quotas.byes)
    smaller = wanted(night.sizes[0] > night.sizes[-1], quotas.smaller_tables)
    moves, sides = wanted(night.planned, quotas.moves), wanted(night.partners, quotas.sides)
    turned = wanted(moves and sides, quotas.changed_sides)
    meetings = wanted(night.bench > 1 or night.byes, Meetings)
    promised = [*partners, *byes, *smaller]
    ranked = [*promised, *moves, *sides, *turned, *meetings]
    search = Search(night, plan, ranked, stream)
    patience = min(PATIENCE_A_SEAT * len(night.players) * night.rounds, MOST_PATIENCE)
    persistence = patience * PERSISTENCE

    if moves:
        search.mend(promised, [], patience, sparing=[*moves, *turned])
    elif sides:
        if not partners[0].faults:
            # A design's meetings are worth keeping, if turning tables round is enough.
            search.turn_tables(sides[0], patience // 2)
        # Partners are easily mended within even sides, but not the other way about.
        search.mend(sides, byes, patience)
        search.mend(promised, sides, patience)
    search.mend(promised, [], persistence)
    for rank, aim in enumerate(ranked):
        graver = ranked[:rank][::-1]
        if turned and aim in sides:
            search.mend(sides, graver, patience, sparing=turned)
        if aim in meetings and smaller and not moves:
            # Where the turns divide exactly, no single exchange between two sizes keeps them even.
            search.mend([*smaller, *meetings], [], patience)
        search.mend([aim], graver, patience)
    return [aim.faults for aim in ranked]
