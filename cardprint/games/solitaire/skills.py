"""What the techniques teach the pupil, in a form that a kernel can read: a bit for each."""

DIGS, KEEPS_DOWN, MAKES_PLACES, LEAVES_LOW, MINDS_KINGS, SPLITS, BRIDGES = (1 << bit for bit in range(7))
# The habits of someone who knows only the rule card, which leaves these choices open.
CLEARS_COLUMNS, COLUMNS_FIRST, WASTE_FIRST, FROM_THE_LEFT = (1 << bit for bit in range(7, 11))

HIGHEST_LOW_RANK = 5
# The most cards from the stock that are laid in a row for the sake of one stack.
LONGEST_BRIDGE = 2
