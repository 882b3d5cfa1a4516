"""What a technique can teach the pupil to weigh. Both the techniques and the kernels read this."""

# The places in the pupil's list of weights. All but the last are measures of what a take leaves behind.
LESSONS = UNCOVERED, USEFUL_DRAWS, HIGH_CARDS, UNPARTNERED, FORESIGHT = range(5)

# It adds a random amount below this to each take, so that close calls go either way.
WAVER = 2.0
# In a pair that makes 13, the card from here up is the one that needs a partner.
LOWEST_NEEDY = 7
LOWEST_HIGH = 10
