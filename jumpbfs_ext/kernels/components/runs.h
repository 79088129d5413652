/* Gives each cell of a row its run's label, eight cells at a time. runs.pxd says what runs are.
 *
 * Invariant: seven cells can be read after the last, and one label before the first and eight after
 * the last.
 */
#ifndef JUMPBFS_RUNS_H
#define JUMPBFS_RUNS_H
#include "core/vectors.h"

typedef struct {
    const uint8_t *cells; /* of the grid */
    ptrdiff_t count;
    const int32_t *label; /* of the last run that began before these cells, and later in them */
    int follows_empty;    /* whether the cell before them is empty */
    int are_long;
    int32_t *out;
} RowOfRuns;

TWINS(write_runs_of_row, RowOfRuns)

/* The number of bits that are set in each byte. Each macro lists them for two more bits. */
#define OF_2(n) n, n + 1, n + 1, n + 2
#define OF_4(n) OF_2(n), OF_2(n + 1), OF_2(n + 1), OF_2(n + 2)
#define OF_6(n) OF_4(n), OF_4(n + 1), OF_4(n + 1), OF_4(n + 2)
static const uint8_t BIT_COUNTS[256] = {OF_6(0), OF_6(1), OF_6(1), OF_6(2)};
#endif

#ifdef TWIN
static int TWIN(write_runs_of_row)(RowOfRuns *job) {
    const RowOfRuns row = *job;
    const uint64_t ones = 0x0101010101010101u, joins = row.are_long ? ones : 0;
    const int32_t *label = row.label;
    uint64_t before = (uint64_t)row.follows_empty << 56, empty;
    int32_t last[8];
    for (ptrdiff_t i = 0; i < row.count; i += 8, before = empty) {
        const int is_whole = i + 8 <= row.count;
        memcpy(&empty, row.cells + i, 8);
        empty = ~(empty | empty >> 1) & (is_whole ? ones : ones >> 8 * (i + 8 - row.count));
        /* Each byte of the product counts the runs that have begun, up to its own cell. */
        const uint64_t begun = (empty & ~((empty << 8 | before >> 56) & joins)) * ones;
        /* Runs of one cell can be eight, and then no empty cell is in the one before them. */
        pick_eight(is_whole ? row.out + i : last, label + !row.are_long, begun - (empty & ~joins),
                   empty);
        if (!is_whole) memcpy(row.out + i, last, (row.count - i) * sizeof(int32_t));
        label += begun >> 56;
    }
    job->label = label;
    return 0;
}
#endif
