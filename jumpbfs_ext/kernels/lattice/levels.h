/* The cells that a rule like hop2 can reach, as bits, with its conditions worked out beforehand.
 *
 * Each leap of such a rule goes to a neighbour on a lattice. A *strip* is sixteen lattice rows: a
 * word for each column, and a bit for each row. The *doors* for a direction say which cells may be
 * entered that way. A level is one pass over all the words, with no queue.
 *
 *     S o o . o . .      S is on the lattice, as is every third cell from it.
 *     1     1     1      Its `unseen` bits: all three cells are empty.
 *     0     1     0      Its doors for "to the right": only the second has two pieces before it.
 *
 * Levels are kept as Gray codes, much as in kernels/word/search.h. But here each level flips the
 * cells that have been seen, so that it can pass over what the search cannot have come to yet.
 *
 * Invariant: each array has `size` words, a multiple of LANE_COUNT, and the fronts have `width + 1`
 * zeros on both sides. No bit beyond the board's edge is unseen, and each strip ends with a spare
 * column. The width of a strip that is not narrow is a multiple of LANE_COUNT too. The grid
 * can be read for 32 bytes past any probe of a lattice cell.
 */
#ifndef JUMPBFS_LEVELS_H
#define JUMPBFS_LEVELS_H
#include "core/vectors.h"

enum { STRIP_ROWS = 16, MOST_CODE_BITS = 15, WIDEST_NARROW_STRIP = 64 };

typedef struct {
    ptrdiff_t rows, cols, width, size; /* The width is of a strip, in words. */
    ptrdiff_t col_step;                /* between lattice cells, in the grid and the map */
    int has_diagonals;
    ptrdiff_t start_row, start_col;
    int32_t level, last_level;
    uint16_t *empty, *unseen;
    uint16_t *doors;     /* an array for each direction, in the order of `door_for` */
    uint16_t *fronts[2]; /* the cells found at even levels, and at odd ones */
    uint16_t *codes;     /* an array for each bit, which is cleared when the levels come to it */
} LatticeBits;

typedef struct { /* Two probes, from the first cell of a strip. Both may be the same. */
    const LatticeBits *lattice;
    const uint8_t *bytes[2];
    uint8_t kinds[2];
    ptrdiff_t row_step, rows;
    uint16_t *words;
} StripProbes;

typedef struct {
    const LatticeBits *lattice;
    ptrdiff_t strip;
    int32_t *out; /* at its first cell */
    ptrdiff_t row_step;
    int blank; /* what a cell gets if it has no level above 0 */
} StripOfMap;

/* The four straight directions come first. */
static inline int door_for(int down, int across) {
    if (down && across) return 4 + 2 * (down > 0) + (across > 0);
    return 2 * (down != 0) + (down + across > 0);
}

/* Writes the cells from which both probes hold. */
TWINS(probe_strip, StripProbes)
/* Goes on to `last_level`. Returns whether the search may go further. */
TWINS(spread_levels, LatticeBits)
TWINS(write_strip, StripOfMap)

enum { BYTES_AT_A_TIME = 768 };
#endif

#ifdef TWIN
/* For each of 32 columns of the grid, a byte that has a bit for each of up to eight rows. */
static inline Lanes TWIN(probe_eight_rows)(const StripProbes *job, ptrdiff_t first,
                                           ptrdiff_t rows) {
    const Lanes one = splat(job->kinds[0] * 0x0101), other = splat(job->kinds[1] * 0x0101);
    Lanes holds = splat(0);
    for (ptrdiff_t row = rows - 1; row >= 0; row--) {
        const ptrdiff_t at = first + row * job->row_step;
        const Lanes wrong =
            either(differ(load(job->bytes[0] + at), one), differ(load(job->bytes[1] + at), other));
        const Lanes right = without(splat(0x0101), either(wrong, shifted_right(wrong, 1)));
        holds = plus(plus(holds, holds), right);
    }
    return holds;
}

static int TWIN(probe_strip)(StripProbes *job) {
    const ptrdiff_t step = job->lattice->col_step, cols = job->lattice->cols;
    const ptrdiff_t run = BYTES_AT_A_TIME / step;
    uint8_t upper[BYTES_AT_A_TIME], lower[BYTES_AT_A_TIME];
    for (ptrdiff_t first = 0; first < cols; first += run) {
        const ptrdiff_t count = cols - first < run ? cols - first : run;
        uint16_t *words = job->words + first;
        for (ptrdiff_t i = 0; i <= (count - 1) * step; i += sizeof(Lanes)) {
            const ptrdiff_t at = first * step + i;
            store(upper + i, TWIN(probe_eight_rows)(job, at, job->rows < 8 ? job->rows : 8));
            store(lower + i, TWIN(probe_eight_rows)(job, at + 8 * job->row_step, job->rows - 8));
        }
        for (ptrdiff_t i = 0; i < count; i++)
            words[i] = (uint16_t)(upper[i * step] | lower[i * step] << 8);
    }
    return 0;
}

static inline Lanes TWIN(entering)(const uint16_t *front, const uint16_t *doors, ptrdiff_t width,
                                   ptrdiff_t size, int down, int across) {
    const uint16_t *from = front - across;
    Lanes cells = load(from);
    if (down > 0) cells = either(plus(cells, cells), shifted_right(load(from - width), 15));
    if (down < 0) cells = either(shifted_right(cells, 1), shifted_left(load(from + width), 15));
    return both(cells, load(doors + door_for(down, across) * size));
}

/* Returns the cells found, in any of the words. */
static inline Lanes TWIN(spread_over)(const LatticeBits *given, int32_t level, ptrdiff_t first,
                                      ptrdiff_t end) {
    const ptrdiff_t width = given->width, size = given->size;
    const uint16_t *front = given->fronts[~level & 1], *doors = given->doors;
    uint16_t *next = given->fronts[level & 1], *code = given->codes + lowest_bit(level) * size;
    uint16_t *all_unseen = given->unseen;
    const int has_diagonals = given->has_diagonals;
    Lanes any = splat(0);
    for (ptrdiff_t i = first; i < end; i += LANE_COUNT) {
#define ENTERING(down, across) TWIN(entering)(front + i, doors + i, width, size, down, across)
        const Lanes unseen = load(all_unseen + i);
        Lanes cells = either(ENTERING(0, 1), ENTERING(0, -1));
        cells = either(cells, either(ENTERING(1, 0), ENTERING(-1, 0)));
        if (has_diagonals) {
            cells = either(cells, either(ENTERING(1, 1), ENTERING(1, -1)));
            cells = either(cells, either(ENTERING(-1, 1), ENTERING(-1, -1)));
        }
        cells = both(cells, unseen);
        store(next + i, cells);
        store(all_unseen + i, differ(unseen, cells));
        store(code + i, differ(load(code + i), differ(unseen, splat(0xFFFF))));
        any = either(any, cells);
    }
    return any;
}

/* The same for the part of each strip that so many moves can reach. */
static inline Lanes TWIN(spread_in_reach)(const LatticeBits *lattice, int32_t level) {
    const ptrdiff_t width = lattice->width, row = lattice->start_row, col = lattice->start_col;
    Lanes any = splat(0);
    for (ptrdiff_t top = 0, at = 0; top < lattice->rows; top += STRIP_ROWS, at += width) {
        const ptrdiff_t bottom = top + STRIP_ROWS - 1;
        const ptrdiff_t away = row < top ? top - row : row > bottom ? row - bottom : 0;
        const ptrdiff_t across = lattice->has_diagonals ? level : level - away;
        if (away > level) continue;
        const ptrdiff_t first = col > across ? (col - across) & -LANE_COUNT : 0;
        const ptrdiff_t end = col + across < width ? col + across + 1 : width;
        any = either(any, TWIN(spread_over)(lattice, level, at + first, at + end));
    }
    return any;
}

static int TWIN(spread_levels)(LatticeBits *lattice) {
    const int is_narrow = lattice->width <= WIDEST_NARROW_STRIP;
    while (lattice->level < lattice->last_level) {
        const int32_t level = ++lattice->level;
        uint16_t *code = lattice->codes + lowest_bit(level) * lattice->size;
        if (!(level & (level - 1))) memset(code, 0, lattice->size * sizeof *code);
        const Lanes found = is_narrow ? TWIN(spread_over)(lattice, level, 0, lattice->size)
                                      : TWIN(spread_in_reach)(lattice, level);
        if (!has_any(found)) return 0;
    }
    return 1;
}

static inline void TWIN(write_columns)(const StripOfMap *job, ptrdiff_t col, int bit_count) {
    const LatticeBits *lattice = job->lattice;
    const ptrdiff_t word = job->strip * lattice->width + col, step = lattice->col_step;
    const ptrdiff_t rows = lattice->rows - job->strip * STRIP_ROWS, cols = lattice->cols - col;
    const Lanes one = splat(1), blank = splat(job->blank);
    const Lanes reached = differ(load(lattice->empty + word), load(lattice->unseen + word));
    Lanes bits[MOST_CODE_BITS], binary = splat(0); /* from the highest */
    int16_t levels[STRIP_ROWS][LANE_COUNT];
    for (int i = 0, bit = bit_count - 1; bit >= 0; i++, bit--) {
        if (lattice->level >> bit)
            binary = differ(binary, load(lattice->codes + bit * lattice->size + word));
        bits[i] = both(differ(binary, splat(-(lattice->level >> bit & 1))), reached);
    }
    for (ptrdiff_t row = 0; row < rows && row < STRIP_ROWS; row++) {
        Lanes found = splat(0);
        for (int i = 0; i < bit_count; i++) {
            found = plus(plus(found, found), both(bits[i], one));
            bits[i] = shifted_right(bits[i], 1);
        }
        store(levels[row], either(found, both(where_equal(found, splat(0)), blank)));
    }
    for (ptrdiff_t row = 0; row < rows && row < STRIP_ROWS; row++) {
        int32_t *out = job->out + row * job->row_step + col * step;
        if (cols >= LANE_COUNT) for (int i = 0; i < LANE_COUNT; i++) out[i * step] = levels[row][i];
        else for (int i = 0; i < cols; i++) out[i * step] = levels[row][i];
    }
}

static int TWIN(write_strip)(StripOfMap *job) {
    for (ptrdiff_t col = 0; col < job->lattice->cols; col += LANE_COUNT) {
        /* A constant count of bits lets the compiler unroll. */
        if (job->lattice->level < 1 << 7) TWIN(write_columns)(job, col, 7);
        else if (job->lattice->level < 1 << 10) TWIN(write_columns)(job, col, 10);
        else TWIN(write_columns)(job, col, MOST_CODE_BITS);
    }
    return 0;
}
#endif
