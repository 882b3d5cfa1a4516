"""Who sits where on a club night, and how fair that is. docs/seating.md has the promises and the method."""

from cardprint.night.seating.measure import Fairness, Spread, fairness
from cardprint.night.seating.planner import seat
from cardprint.night.seating.room import Played, Room, Round

__all__ = ["Fairness", "Played", "Room", "Round", "Spread", "fairness", "seat"]
