/* A 16x16 square of the board's totals, as 16-bit numbers or as doubles.
 *
 * A wall is marked in the totals themselves, by a number that no total replaces and that passes
 * nothing on: -1, or NaN. So is every cell that lies beyond the board's edge.
 *
 * A square's memory has a *band* before its rows and one after them. They hold its first and its
 * last columns as rows, for the neighbours to read.
 *
 * This file has what depends on the kind of number, and passes.h the rest.
 */
#ifndef JUMPBFS_SQUARES_H
#define JUMPBFS_SQUARES_H
#include <math.h>
#include <stdlib.h>

#include "core/vectors.h"

enum {
    SQUARE_SIDE = 16,
    SQUARE_AREA = 256,
    LONGEST_SWEPT_LEAP = 2, /* along an axis */
    BAND_SIZE = LONGEST_SWEPT_LEAP * SQUARE_SIDE,
    SQUARE_SIZE = SQUARE_AREA + 2 * BAND_SIZE,
    MOST_SWEPT_LEAPS = 16,
    UNSWEPT = 0x7FFF, /* in 16 bits, as infinity is in doubles */
};

typedef struct {   /* of the board or the map, under one square or several in a row */
    void *squares; /* Here and below, a square is given by its first row. */
    const uint8_t *cells; /* NULL is an empty board */
    int32_t *out;         /* This, the next or both are NULL. */
    double *float_out;
    ptrdiff_t stride; /* from one row to the next */
    ptrdiff_t rows, cols;
    ptrdiff_t pitch; /* from one square's first column to the next one's */
    double beyond;   /* the least total that is out of reach */
    double furthest; /* the greatest that has been written */
} Part;

typedef struct { /* Its offsets are within a square, and count from where it lands. */
    int rows, cols;
    int has_probes, has_crossings;
    int probes[2], crossings[2];
    double cost, end_share, shares[2];
    /* These are read from the grid, where the mover begins it, unless they are NULL. */
    const double *own_costs;
    const uint8_t *gates;
    ptrdiff_t to_beginning; /* in the grid */
    uint8_t gate_bit;
    void *costs; /* a square of them, by where it lands */
    int needs_pricing; /* Otherwise those are the cells' own costs. */
} SweptLeap;

typedef struct {
    const void *beyond; /* the neighbour's band, or rows, along it */
    double offer;       /* the least total that the neighbour would gain, or infinity */
} Side;

typedef struct { /* A square as it lies, or transposed. Each pair is for downward and upward. */
    void *totals, *weights;
    SweptLeap leaps[2][MOST_SWEPT_LEAPS]; /* The first is straight, and the rest are slanted. */
    int leap_counts[2];
    Side entries[2]; /* the top and the bottom */
} View;

typedef struct {
    View views[2];
    int overlap; /* how many rows two squares share */
    int is_slanted, is_bottleneck, pays_mean, reverse;
    const uint8_t *small_weights; /* The cells' costs are in this, the next or neither. */
    const double *weights;
    ptrdiff_t stride, columns; /* of the grid, and of the table of move costs */
    /* The rest changes from one square to the next. */
    ptrdiff_t first, rows, cols; /* of the cells that are on the board */
    int is_seeded;               /* A start or a link has lowered a total. */
} Visit;

TWINS(load_square_of_shorts, Part)
TWINS(load_square_of_floats, Part)
TWINS(settle_square_of_shorts, Visit) /* These two return the number of passes. */
TWINS(settle_square_of_floats, Visit)
TWINS(write_squares_of_shorts, Part)
TWINS(write_squares_of_floats, Part)
#endif

#ifdef TWIN
#define OWN(name) TWIN(name##_of_shorts)
#define Number int16_t
#define WIDTH 16
#define NEVER UNSWEPT
#define SPLAT splat
#define PLUS saturated_plus
#define TIMES(a, b) either(times(a, b), where_less(splat(0), high_times(a, b)))
#define LESSER unsigned_min
#define GREATER unsigned_max
#define WHERE_LESS where_less
#define WHERE_WALL(a, b) where_less(either(a, b), splat(0))
#define TRANSPOSE(to, from) transpose((uint16_t *)(to), (const uint16_t *)(from))
/* Unsigned, a wall is the greatest number, so the cost of landing on it is made as great. */
#define SPARING_WALLS(cost, own) either(cost, WHERE_WALL(own, own))

static inline Number OWN(least)(Lanes totals) { return least_lane(totals); }

static inline void OWN(load_cells)(Number *row, const uint8_t *cells) {
    store(row, either(splat(UNSWEPT), minus(splat(0), blocked_bits(cells))));
}

static inline void OWN(load_bytes)(Number *row, const uint8_t *bytes) {
    store(row, load_bytes(bytes));
}

static inline void OWN(store_ints)(int32_t *out, const Number *row) { store_wide(out, load(row)); }

/* A cost that does not fit is NEVER, which is right for every total that does. */
static inline void OWN(load_doubles)(Number *row, const double *doubles) {
    double cut[SQUARE_SIDE];
    for (int i = 0; i < SQUARE_SIDE; i += 4)
        store(cut + i, float_min(load(doubles + i), splat_float(NEVER)));
    for (int i = 0; i < SQUARE_SIDE; i++) row[i] = (Number)cut[i];
}

#include "kernels/sweep/passes.h"

#define OWN(name) TWIN(name##_of_floats)
#define Number double
#define WIDTH 4
#define NEVER INFINITY
#define SPLAT splat_float
#define PLUS float_plus
#define TIMES float_times
#define LESSER float_min
#define GREATER float_max
#define WHERE_LESS where_float_less
#define WHERE_WALL where_nan
#define TRANSPOSE transpose_floats
#define SPARING_WALLS(cost, own) (cost)

static inline Number OWN(least)(Lanes totals) {
    double each[4];
    store(each, totals);
    const double a = each[0] < each[1] ? each[0] : each[1];
    const double b = each[2] < each[3] ? each[2] : each[3];
    return a < b ? a : b;
}

static inline void OWN(load_cells)(Number *row, const uint8_t *cells) {
    const double by_kind[4] = {INFINITY, NAN, NAN, INFINITY};
    if (has_any(blocked_bits(cells)))
        for (int i = 0; i < SQUARE_SIDE; i++) row[i] = by_kind[cells[i] & 3];
    else
        for (int i = 0; i < SQUARE_SIDE; i += WIDTH) store(row + i, splat_float(INFINITY));
}

static inline void OWN(load_bytes)(Number *__restrict row, const uint8_t *__restrict bytes) {
    for (int i = 0; i < SQUARE_SIDE; i++) row[i] = bytes[i];
}

static inline void OWN(load_doubles)(Number *row, const double *doubles) {
    for (int i = 0; i < SQUARE_SIDE; i += WIDTH) store(row + i, load(doubles + i));
}

/* The caller learns from the greatest total whether any was cut short. */
static inline void OWN(store_ints)(int32_t *out, const Number *row) {
    double cut[SQUARE_SIDE];
    for (int i = 0; i < SQUARE_SIDE; i += WIDTH)
        store(cut + i, float_min(load(row + i), splat_float(INT32_MAX)));
    for (int i = 0; i < SQUARE_SIDE; i++) out[i] = (int32_t)cut[i];
}

#include "kernels/sweep/passes.h"
#endif
