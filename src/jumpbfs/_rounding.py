"""The margins that both back ends allow for the rounding of floats, each with its reason."""

# Two sums of the same costs, in another order, differ by less than this share. So do a limit and a
# total that is meant to meet it, even after a large start cost.
TIE = 1e-12
# A cost that was worked out, as a square root or an estimate of A* is, may be off by this share.
SLACK = 1e-9
# Each move may round a total down, so a route may have this share more moves than it pays for.
SPARE_MOVES = 1e-6
# Costs of a narrow dtype were rounded before the search saw them. Up to float32's share is always
# allowed for. Any more must not pay for more than this share of a move.
FLOAT32_EPSILON = 2.0**-23
SHARE_OF_A_MOVE = 0.01
# Floats much smaller than this have fewer digits, and so round by a greater share.
TINY = 1e-290
# The estimate of A* is rounded up to a whole number, which is safe while TIE of it is far below 1.
LARGEST_WHOLE_ESTIMATE = 0.1 / TIE
