"""The choices of a club that asks the most of a page."""

LONGEST_NOTE = (
    "We meet in the church hall on Mondays, and whoever wins the most games in a month chooses the biscuits "
    "for the next. Please wash your hands before you touch the good decks, count all fifty-two cards back "
    "into the box when you have finished, and tell the leader if any of them are bent, torn or stuck."
)


def unusual_rules(game):
    """Every house rule, set to the last of its other values."""
    return {
        option.name: next(value for value in reversed(option.values[:150]) if value != option.default)
        for option in game.options
    }
