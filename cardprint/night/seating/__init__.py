"""Who sits where on a club night, and how fair that is. docs/seating.md has the promises and the method."""

from cardprint.night.seating.planner import seat
from cardprint.night.seating.room import Fairness, Played, Room, Round, Spread, fairness

__all__ = ["Fairness", "Played", "Room", "Round", "Spread", "fairness", "seat"]
