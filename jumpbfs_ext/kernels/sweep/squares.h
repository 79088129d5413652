/* A 16x16 square of the board as 16-bit levels, and the sweeps that settle it.
 *
 * A sweep carries levels down all sixteen columns at once, adding one at each row, and another
 * carries them up. The square is then transposed, to do the same along its rows. That is repeated
 * until nothing changes, which takes one pass for each turn in the routes through the square.
 *
 *     5 4 5 6      the edge of the square above
 *     . . # .      6 5 # 7      6 5 # 7
 *     . . . .  ->  7 6 . 8  ->  7 6 7 8
 *                  down, up     across
 *
 * Invariant: every cell of a square that lies beyond the board's edge is SOLID.
 */
#ifndef JUMPBFS_SQUARES_H
#define JUMPBFS_SQUARES_H
#include "core/vectors.h"

enum {
    SQUARE_SIDE = 16,
    /* Signed, a wall is -1, which no level replaces. Unsigned, it is too far to pass on. */
    SOLID = 0xFFFF,
    UNSWEPT = 0x7FFF,
    DEEPEST_EDGE = 0x7E00, /* A route that enters a square at a higher level might pass UNSWEPT. */
};

typedef struct {
    uint16_t rows[SQUARE_SIDE][SQUARE_SIDE];
    uint16_t first_col[SQUARE_SIDE], last_col[SQUARE_SIDE];
} Square;

typedef struct { /* of the board or the map, under one square or several in a row */
    Square *squares;
    const uint8_t *cells; /* NULL is an empty board */
    int32_t *out;
    ptrdiff_t stride, out_stride; /* from one row to the next */
    ptrdiff_t rows, cols;
    uint16_t last_level;
} Part;

typedef struct {            /* of a square that is being visited */
    const uint16_t *beyond; /* the neighbour's levels along it */
    uint16_t offer;         /* the least level that the neighbour would gain, or at least UNSWEPT */
} Side;

typedef struct {
    Square *square;
    Side above, below, left, right;
    int is_too_deep;
} Visit;

TWINS(load_square, Part)
TWINS(settle_square, Visit) /* Returns the number of passes. */
TWINS(write_squares, Part)
#endif

#ifdef TWIN
static inline Lanes TWIN(passed_on)(Lanes levels) {
    return plus(unsigned_min(levels, splat(UNSWEPT - 1)), splat(1));
}

static int TWIN(load_square)(Part *given) {
    Part part = *given;
    uint8_t copy[SQUARE_SIDE][SQUARE_SIDE];
    if (!part.cells || part.rows < SQUARE_SIDE || part.cols < SQUARE_SIDE) {
        memset(copy, 1, sizeof copy); /* Those are walls. */
        for (ptrdiff_t row = 0; row < part.rows; row++) {
            if (part.cells) memcpy(copy[row], part.cells + row * part.stride, part.cols);
            else memset(copy[row], 0, part.cols);
        }
        part.cells = (const uint8_t *)copy;
        part.stride = SQUARE_SIDE;
    }
    for (int row = 0; row < SQUARE_SIDE; row++) {
        const Lanes solid = minus(splat(0), blocked_bits(part.cells + row * part.stride));
        store(part.squares->rows[row], either(splat(UNSWEPT), solid));
    }
    /* The first visit finds the walls among these. */
    store(part.squares->first_col, splat(UNSWEPT));
    store(part.squares->last_col, splat(UNSWEPT));
    return 0;
}

/* Returns whether any level fell. Down and up run side by side, as neither needs the other. */
static inline int TWIN(sweep)(uint16_t rows[][SQUARE_SIDE], const Side *first, const Side *last) {
    Lanes down = load(first->beyond), up = load(last->beyond), gains = splat(0), old;
    for (int row = 0; row < SQUARE_SIDE; row++) {
        old = load(rows[row]);
        down = signed_min(old, TWIN(passed_on)(down));
        store(rows[row], down);
        gains = either(gains, differ(old, down));
        old = load(rows[SQUARE_SIDE - 1 - row]);
        up = signed_min(old, TWIN(passed_on)(up));
        store(rows[SQUARE_SIDE - 1 - row], up);
        gains = either(gains, differ(old, up));
    }
    return has_any(gains);
}

/* Returns whether a level on the edge is too deep. */
static inline int TWIN(make_offer)(Side *side, const uint16_t *edge) {
    const Lanes levels = load(edge), offers = TWIN(passed_on)(levels);
    const Lanes is_useless = differ(where_less(offers, load(side->beyond)), splat(0xFFFF));
    side->offer = least_lane(either(offers, is_useless));
    return has_any(
        without(where_less(splat(DEEPEST_EDGE), levels), where_equal(levels, splat(UNSWEPT))));
}

static int TWIN(settle_square)(Visit *visit) {
    Square *square = visit->square;
    uint16_t cols[SQUARE_SIDE][SQUARE_SIDE];
    int passes = 1;
    TWIN(sweep)(square->rows, &visit->above, &visit->below);
    for (;;) {
        transpose((uint16_t *)cols, (const uint16_t *)square->rows);
        passes++;
        if (!TWIN(sweep)(cols, &visit->left, &visit->right)) break;
        transpose((uint16_t *)square->rows, (const uint16_t *)cols);
        passes++;
        if (!TWIN(sweep)(square->rows, &visit->above, &visit->below)) break;
    }
    store(square->first_col, load(cols[0]));
    store(square->last_col, load(cols[SQUARE_SIDE - 1]));
    visit->is_too_deep = TWIN(make_offer)(&visit->above, square->rows[0]);
    visit->is_too_deep |= TWIN(make_offer)(&visit->below, square->rows[SQUARE_SIDE - 1]);
    visit->is_too_deep |= TWIN(make_offer)(&visit->left, square->first_col);
    visit->is_too_deep |= TWIN(make_offer)(&visit->right, square->last_col);
    return passes;
}

static int TWIN(write_squares)(Part *given) {
    const Part part = *given;
    const ptrdiff_t whole = part.cols / SQUARE_SIDE, rest = part.cols % SQUARE_SIDE;
    int32_t last[SQUARE_SIDE];
    for (ptrdiff_t row = 0; row < part.rows; row++) {
        int32_t *out = part.out + row * part.out_stride;
        for (ptrdiff_t i = 0; i < whole + (rest != 0); i++) {
            const Lanes levels = load(part.squares[i].rows[row]);
            const Lanes is_too_far = where_less(splat(part.last_level), levels);
            store_wide(i < whole ? out + i * SQUARE_SIDE : last, either(levels, is_too_far));
        }
        memcpy(out + whole * SQUARE_SIDE, last, rest * sizeof(int32_t));
    }
    return 0;
}
#endif
