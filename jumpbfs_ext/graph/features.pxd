# What a search may have beyond plain leaps on a flat board. A kernel lists those that it handles.

cdef enum:  # as in jumpbfs._backends.features, which explains them
    PROBES = 1 << 0
    RIDES = 1 << 1
    SKIDS = 1 << 2
    LAYERS = 1 << 3
    GATES = 1 << 4
    LINKS = 1 << 5
    WRAP = 1 << 6
    REVERSE = 1 << 7
    COSTS = 1 << 8
    CELL_COSTS = 1 << 9
    FRACTIONS = 1 << 10
    FREE_MOVES = 1 << 11
    HUGE_TOTALS = 1 << 12
    START_COSTS = 1 << 13
    EDITS = 1 << 14
    STOPS = 1 << 15
    KEEP_SLIDES_IN_ORDER = (1 << 16) - 1
    MOVE_COSTS = 1 << 16
    MEAN = 1 << 17
    CROSSINGS = 1 << 18
    BOTTLENECK = 1 << 19

cdef enum:  # The table of kernels adds these, as only compiled kernels tell them apart.
    LIMIT = 1 << 26
    SEVERAL_STARTS = 1 << 27  # or none
    SEVERAL_GOALS = 1 << 28
    TIED_GOALS = 1 << 29  # Without costs, a path goes to the first in row order of those that tie.
    ALL_ARRIVALS = 1 << 30  # Labels cannot show the route, so every move of it must be noted.
    COMPILED_ONLY = 31 << 26

cdef enum:
    SLIDES = RIDES | SKIDS
    ODD_MOVES = LINKS | WRAP  # Unlike leaps, they do not add the same amount to every index.
    ANY_ENDS = LIMIT | SEVERAL_STARTS | SEVERAL_GOALS
    ANY_COSTS = COSTS | CELL_COSTS | FRACTIONS | FREE_MOVES | HUGE_TOTALS | MOVE_COSTS | MEAN
    EVERYTHING = -1
