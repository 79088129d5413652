/* The kernel for small boards: up to 16x16 cells are a single 256-bit word, and so is a level.
 *
 * The word has a lane for each column, and a bit in it for each row. A leap of the whole frontier
 * is one load from further along the lanes, and one shift within them. There is no queue.
 *
 *     frontier    leap (1, 2)     A cell's level is kept as a Gray code, with one word for each of
 *     1 . . .     . . . .         its bits. From one level to the next a single bit changes, so the
 *     . 1 . .     . . 1 .         cells that are still to come are flipped in a single word.
 *     . . . .     . . . 1
 *
 * Invariant: no leap is longer than 15 cells, and the frontier has that many empty lanes each side.
 */
#ifndef JUMPBFS_WORD_H
#define JUMPBFS_WORD_H
#include "core/vectors.h"

typedef struct { int8_t rows, cols; } WordLeap;

typedef struct {
    const uint8_t *cells; /* NULL is an empty board */
    int rows, cols;
    const WordLeap *leaps;
    ptrdiff_t leap_count;
    const int32_t *starts, *goals;
    ptrdiff_t start_count, goal_count;
    int32_t last_level;
    int32_t *out;           /* or NULL */
    int32_t level, reached; /* the findings; the cells are counted only if there is no map */
} WordSearch;

TWINS(search_word, WordSearch) /* Returns whether it stopped at a goal. */

enum { WORD_CELLS = LANE_COUNT * LANE_COUNT, LEVEL_BITS = 8 /* No level on 256 cells has more. */ };

/* Sixteen numbers read from within these are masks: of one lane, and of the first few. */
#define FOUR_LANES 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF
static const uint16_t ONE_LANE[31] = {[15] = 0xFFFF};
static const uint16_t FIRST_LANES[32] = {FOUR_LANES, FOUR_LANES, FOUR_LANES, FOUR_LANES};
#endif

#ifdef TWIN
static inline Lanes TWIN(word_of)(const int32_t *cells, ptrdiff_t count, uint16_t cols) {
    Lanes word = splat(0);
    for (ptrdiff_t i = 0; i < count; i++) {
        const Lanes column = load(ONE_LANE + 15 - (uint16_t)cells[i] % cols);
        word = either(word, both(column, splat(1 << (uint16_t)cells[i] / cols)));
    }
    return word;
}

static inline Lanes TWIN(empty_cells)(const uint8_t *cells, int rows, int cols) {
    uint8_t copy[WORD_CELLS + LANE_COUNT]; /* Narrower rows are read past their ends. */
    Lanes blocked = splat(0);
    if (cells) {
        if (cols < LANE_COUNT) {
            memset(copy + rows * cols, 0, LANE_COUNT);
            cells = memcpy(copy, cells, (size_t)rows * cols);
        }
        for (int row = rows - 1; row >= 0; row--)
            blocked = plus(plus(blocked, blocked), blocked_bits(cells + row * cols));
    }
    return without(both(load(FIRST_LANES + LANE_COUNT - cols), splat((1 << rows) - 1)), blocked);
}

static inline Lanes TWIN(landings_of)(const uint16_t *frontier, const WordLeap *leaps,
                                      ptrdiff_t count) {
    Lanes landings = splat(0);
    for (const WordLeap *leap = leaps; leap != leaps + count; leap++) {
        const Lanes moved = load(frontier - leap->cols);
        if (leap->rows >= 0) landings = either(landings, shifted_left(moved, leap->rows));
        else landings = either(landings, shifted_right(moved, -leap->rows));
    }
    return landings;
}

/* A cell that is out of reach has all bits set, those above `bit_count` too, and so is -1. */
static inline void TWIN(write_word)(const WordSearch *job, const Lanes *codes, int bit_count,
                                    Lanes unreached) {
    int32_t copy[WORD_CELLS + LANE_COUNT]; /* Narrower rows are written past their ends. */
    const int rows = job->rows, cols = job->cols;
    int32_t *out = cols == LANE_COUNT ? job->out : copy;
    Lanes bits[LEVEL_BITS]; /* from the highest */
    Lanes binary = splat(0), one = splat(1);
    for (int i = 0; i < bit_count; i++) {
        binary = differ(binary, codes[bit_count - 1 - i]);
        bits[i] = either(binary, unreached);
    }
    for (int row = 0; row < rows; row++) {
        Lanes levels = minus(splat(0), both(unreached, one));
        unreached = shifted_right(unreached, 1);
        for (int i = 0; i < bit_count; i++) {
            levels = plus(plus(levels, levels), both(bits[i], one));
            bits[i] = shifted_right(bits[i], 1);
        }
        store_wide(out + row * cols, levels);
    }
    if (cols < LANE_COUNT) memcpy(job->out, copy, sizeof(int32_t) * rows * cols);
}

static int TWIN(search_word)(WordSearch *job) {
    const Lanes goals = TWIN(word_of)(job->goals, job->goal_count, (uint16_t)job->cols);
    const Lanes empty = TWIN(empty_cells)(job->cells, job->rows, job->cols);
    Lanes found = TWIN(word_of)(job->starts, job->start_count, (uint16_t)job->cols);
    Lanes unreached = splat(0xFFFF), codes[LEVEL_BITS];
    uint16_t frontier[3 * LANE_COUNT];
    int level = 0, has_goal;
    for (int i = 0; i < 3; i++) store(frontier + i * LANE_COUNT, splat(0));
    for (int i = 0; i < LEVEL_BITS; i++) codes[i] = splat(0);
    for (;;) {
        unreached = without(unreached, found);
        has_goal = job->goal_count && has_any(both(goals, found));
        if (has_goal || level == job->last_level) break;
        store(frontier + LANE_COUNT, found);
        found = both(TWIN(landings_of)(frontier + LANE_COUNT, job->leaps, job->leap_count),
                     both(empty, unreached));
        if (!has_any(found)) break;
        level++;
        codes[lowest_bit(level)] = differ(codes[lowest_bit(level)], unreached);
    }
    job->level = level;
    if (!job->out) {
        uint64_t quarters[4];
        store(quarters, unreached);
        job->reached = WORD_CELLS;
        for (int i = 0; i < 4; i++) job->reached -= count_bits(quarters[i]);
    } else if (level < 16) { /* Constants let the compiler unroll. */
        TWIN(write_word)(job, codes, 4, unreached);
    } else {
        TWIN(write_word)(job, codes, LEVEL_BITS, unreached);
    }
    return has_goal;
}
#endif
