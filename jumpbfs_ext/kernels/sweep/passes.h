/* The passes that settle a square. squares.h reads this once for each kind of number.
 *
 * A pass carries totals down all sixteen columns at once, adding each row's costs, and also up.
 * The square is then transposed, to do the same along its rows. That is repeated until nothing
 * changes, which takes one pass for each turn in the routes through the square.
 *
 *     5 4 5 6      5 4 5 6      5 4 5 6
 *     . . # .  ->  6 5 # 7  ->  6 5 # 7
 *     . . . .      7 6 . 8      7 6 7 8
 *                  down, up     across
 *
 * A slanted leap reads an earlier row, shifted. Where that runs off the side, it is *barred*.
 */
#define PARTS (SQUARE_SIDE / WIDTH) /* of a row */
#define EACH_PART for (int part = 0; part < PARTS; part++)
#define EACH_VECTOR for (int at = 0; at < SQUARE_AREA; at += WIDTH)
#define CUT(number) ((number) < NEVER ? (number) : NEVER)

static const Number OWN(bars)[] = {NEVER, NEVER, [SQUARE_SIDE + LONGEST_SWEPT_LEAP] = NEVER, NEVER};

static int OWN(load_square)(Part *given) {
    Part part = *given;
    Number *rows = part.squares;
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
    for (int row = 0; row < SQUARE_SIDE; row++)
        OWN(load_cells)(rows + row * SQUARE_SIDE, part.cells + row * part.stride);
    for (int at = 0; at < BAND_SIZE; at += WIDTH) { /* The first visit finds the walls in these. */
        store(rows - BAND_SIZE + at, SPLAT(NEVER));
        store(rows + SQUARE_AREA + at, SPLAT(NEVER));
    }
    return 0;
}

static inline void OWN(load_weights)(const Visit *visit) {
    Number *row = visit->views[0].weights;
    const uint8_t *bytes = visit->small_weights;
    const double *doubles = visit->weights;
    const ptrdiff_t rows = visit->rows, stride = visit->stride;
    if (!bytes && !doubles) return;
    for (ptrdiff_t i = 0, at = visit->first; i < rows; i++, at += stride, row += SQUARE_SIDE) {
        if (bytes) OWN(load_bytes)(row, bytes + at);
        else OWN(load_doubles)(row, doubles + at);
    }
    TRANSPOSE(visit->views[1].weights, visit->views[0].weights);
}

/* For the next two, a row of landings has its moves begin in a row of the grid. */
#define EACH_ROW for (ptrdiff_t row = 0, begin = visit->first + leap->to_beginning; \
                      row < rows; row++, begin += visit->stride)
#define COST_AT(col) costs[view == visit->views ? row * SQUARE_SIDE + col : col * SQUARE_SIDE + row]

static void OWN(load_own_costs)(const Visit *visit, const View *view, const SweptLeap *leap) {
    const ptrdiff_t rows = visit->rows, cols = visit->cols, columns = visit->columns;
    Number *costs = leap->costs;
    EACH_ROW {
        const double *own = leap->own_costs + begin * columns;
        for (int col = 0; col < cols; col++) COST_AT(col) = (Number)CUT(own[col * columns]);
    }
}

static void OWN(shut_gates)(const Visit *visit, const View *view, const SweptLeap *leap) {
    const ptrdiff_t rows = visit->rows, cols = visit->cols;
    const uint8_t bit = leap->gate_bit;
    Number *costs = leap->costs;
    EACH_ROW {
        const uint8_t *gates = leap->gates + begin;
        if (cols < SQUARE_SIDE || has_any(without(splat(bit), load_bytes(gates))))
            for (int col = 0; col < cols; col++) /* This takes no branch. */
                COST_AT(col) = (Number[]){NEVER, COST_AT(col)}[(gates[col] & bit) != 0];
    }
}

/* This is `edge_cost` for a whole square, and rounds as that does. */
static inline void OWN(price)(const Visit *visit, const View *view, const SweptLeap *leap) {
    const Number *ends = view->weights, *totals = view->totals;
    const Number *sources = ends - leap->rows * SQUARE_SIDE - leap->cols;
    const Number *paid = visit->reverse ? sources : ends;
    const Lanes even = SPLAT(CUT(leap->cost)), share = SPLAT(leap->end_share);
    const int is_uneven = leap->own_costs != NULL;
    Number *costs = leap->costs;
    if (is_uneven) OWN(load_own_costs)(visit, view, leap);
#define OWN_COST (is_uneven ? load(costs + at) : even)
#define ENDS PLUS(TIMES(share, load(sources + at)), TIMES(share, load(ends + at)))
    if (!visit->pays_mean) {
        EACH_VECTOR store(costs + at, TIMES(OWN_COST, load(paid + at)));
    } else if (!leap->has_crossings) {
        EACH_VECTOR store(costs + at, TIMES(OWN_COST, ENDS));
    } else {
        const Number *a = ends + leap->crossings[0], *b = ends + leap->crossings[1];
        const Lanes a_share = SPLAT(leap->shares[0]), b_share = SPLAT(leap->shares[1]);
        EACH_VECTOR {
            const Lanes between = PLUS(TIMES(a_share, load(a + at)), TIMES(b_share, load(b + at)));
            store(costs + at, TIMES(OWN_COST, PLUS(ENDS, between)));
        }
    }
#undef ENDS
#undef OWN_COST
    if (leap->gates) OWN(shut_gates)(visit, view, leap);
    if (leap->has_probes) {
        const Number *a = totals + leap->probes[0], *b = totals + leap->probes[1];
        EACH_VECTOR {
            const Lanes bar = both(WHERE_WALL(load(a + at), load(b + at)), SPLAT(NEVER));
            store(costs + at, GREATER(bar, load(costs + at)));
        }
    }
}

static inline void OWN(price_all)(const Visit *visit, const View *view) {
    for (int way = 0; way < 2; way++)
        for (int i = 0; i < view->leap_counts[way]; i++)
            if (view->leaps[way][i].needs_pricing) OWN(price)(visit, view, &view->leaps[way][i]);
}

static ALWAYS_INLINE Lanes OWN(relaxed)(Lanes own, Lanes before, Lanes cost, int is_bottleneck) {
    cost = SPARING_WALLS(cost, own);
    return LESSER(is_bottleneck ? GREATER(cost, before) : PLUS(before, cost), own);
}

/* `row` holds the totals of the row before, and gets this one's. Returns the bits that changed. */
static ALWAYS_INLINE Lanes OWN(sweep_row)(
    Number *totals, int at, Lanes *row, const Number *straight_costs, const SweptLeap *leaps,
    int count, int rows_before, int is_bottleneck) {
    Lanes changes = splat(0);
#define AT(square) load((const Number *)(square) + at + part * WIDTH)
    EACH_PART row[part] = OWN(relaxed)(AT(totals), row[part], AT(straight_costs), is_bottleneck);
    for (int i = 1; i < count; i++) {
        if (abs(leaps[i].rows) > rows_before) continue;
        const Number *sources = totals - leaps[i].rows * SQUARE_SIDE - leaps[i].cols;
        const Number *bars = OWN(bars) + LONGEST_SWEPT_LEAP - leaps[i].cols;
        EACH_PART {
            Lanes before = AT(sources);
            if (part == 0 || part == PARTS - 1) before = GREATER(load(bars + part * WIDTH), before);
            row[part] = OWN(relaxed)(row[part], before, AT(leaps[i].costs), is_bottleneck);
        }
    }
    EACH_PART {
        changes = either(changes, differ(row[part], AT(totals)));
        store(totals + at + part * WIDTH, row[part]);
    }
#undef AT
    return changes;
}

/* Down and up run side by side, as neither needs the other. */
static ALWAYS_INLINE int OWN(sweep_as)(const View *view, int is_slanted, int is_bottleneck) {
    enum { LAST_ROW = SQUARE_AREA - SQUARE_SIDE };
    const int downs = is_slanted ? view->leap_counts[0] : 1;
    const int ups = is_slanted ? view->leap_counts[1] : 1;
    const Number *down_costs = view->leaps[0][0].costs, *up_costs = view->leaps[1][0].costs;
    Number *totals = view->totals;
    Lanes down[PARTS], up[PARTS], changes = splat(0);
    EACH_PART down[part] = load(totals + part * WIDTH);
    EACH_PART up[part] = load(totals + LAST_ROW + part * WIDTH);
    for (int i = 1; i < SQUARE_SIDE; i++) {
        const int top = i * SQUARE_SIDE, bottom = LAST_ROW - top;
        changes = either(changes, OWN(sweep_row)(
            totals, top, down, down_costs, view->leaps[0], downs, i, is_bottleneck));
        changes = either(changes, OWN(sweep_row)(
            totals, bottom, up, up_costs, view->leaps[1], ups, i, is_bottleneck));
    }
    return has_any(changes);
}

/* Returns whether any total fell. Each call below compiles to a loop with no test in it. */
static int OWN(sweep)(const Visit *visit, const View *view, int is_slanted) {
    if (visit->is_bottleneck) return OWN(sweep_as)(view, is_slanted, 1);
    return is_slanted ? OWN(sweep_as)(view, 1, 0) : OWN(sweep_as)(view, 0, 0);
}

/* Squares that do not overlap pass totals on by a step, which then costs 1. */
#define BAND (overlap ? overlap * SQUARE_SIDE : SQUARE_SIDE)
#define TOLL SPLAT(!overlap)

/* Returns whether any total fell. */
static ALWAYS_INLINE int OWN(take_offers)(const View *view, int overlap) {
    const int band = BAND;
    const Lanes toll = TOLL;
    Lanes changes = splat(0);
    for (int way = 0; way < 2; way++) {
        Number *edge = (Number *)view->totals + way * (SQUARE_AREA - band);
        const Number *beyond = view->entries[way].beyond;
        for (int at = 0; at < band; at += WIDTH) {
            const Lanes old = load(edge + at), best = OWN(relaxed)(old, load(beyond + at), toll, 0);
            store(edge + at, best);
            changes = either(changes, differ(old, best));
        }
    }
    return has_any(changes);
}

static ALWAYS_INLINE void OWN(make_offers)(View *view, int overlap) {
    const int band = BAND;
    const Lanes toll = TOLL;
    for (int way = 0; way < 2; way++) {
        const Number *edge = (Number *)view->totals + way * (SQUARE_AREA - band);
        const Number *beyond = view->entries[way].beyond;
        Lanes least = SPLAT(NEVER);
        for (int at = 0; at < band; at += WIDTH) {
            const Lanes old = load(beyond + at), best = OWN(relaxed)(old, load(edge + at), toll, 0);
            least = LESSER(CHOOSE(WHERE_LESS(best, old), best, least), least);
        }
        const Number offer = OWN(least)(least);
        view->entries[way].offer = offer < NEVER ? offer : INFINITY;
    }
}

static ALWAYS_INLINE int OWN(settle_as)(Visit *visit, int overlap) {
    View *view = &visit->views[0], *other = &visit->views[1], *swapped;
    Number *rows = view->totals, *cols = other->totals;
    const int is_slanted = overlap && visit->is_slanted, band = BAND;
    int passes = 0;
#define SWEEP(view) (overlap ? OWN(sweep)(visit, view, is_slanted) : OWN(sweep_as)(view, 0, 0))
    if (overlap) OWN(load_weights)(visit), OWN(price_all)(visit, view);
    if (OWN(take_offers)(view, overlap) | visit->is_seeded) {
        SWEEP(view);
        passes++;
    }
    TRANSPOSE(cols, rows);
    if (overlap) OWN(price_all)(visit, other);
    for (int has_fallen = OWN(take_offers)(other, overlap);; has_fallen = 0) {
        passes++;
        if (SWEEP(other) | has_fallen) swapped = view, view = other, other = swapped;
        /* That pass has tried every leap but the straight ones of this view. */
        else if (!is_slanted || !OWN(sweep)(visit, view, 0)) break;
        TRANSPOSE(other->totals, view->totals);
    }
#undef SWEEP
    for (int at = 0; at < band; at += WIDTH) {
        store(rows - BAND_SIZE + at, load(cols + at));
        store(rows + SQUARE_AREA + at, load(cols + SQUARE_AREA - band + at));
    }
    OWN(make_offers)(view, overlap);
    OWN(make_offers)(other, overlap);
    return passes;
}

/* A search without costs gets a copy from which the compiler has left out all that they need. */
static int OWN(settle_square)(Visit *visit) {
    return visit->overlap ? OWN(settle_as)(visit, visit->overlap) : OWN(settle_as)(visit, 0);
}

static ALWAYS_INLINE void OWN(write_some)(const Part *job, ptrdiff_t at, Number *row, int count) {
    int32_t ints[SQUARE_SIDE];
    if (job->float_out) {
        for (int i = 0; i < count; i++) job->float_out[at + i] = row[i];
    } else if (job->out) {
        OWN(store_ints)(ints, row);
        memcpy(job->out + at, ints, count * sizeof(int32_t));
    }
}

/* Where two squares overlap, the later one's totals stay. */
static int OWN(write_squares)(Part *given) {
    const Part job = *given;
    const Lanes beyond = SPLAT(CUT(job.beyond));
    Lanes furthest = SPLAT(0);
    Number row[SQUARE_SIDE];
    for (ptrdiff_t i = 0; i < job.rows; i++) {
        const Number *totals = (Number *)job.squares + i * SQUARE_SIDE;
        for (ptrdiff_t col = 0;; col += job.pitch, totals += SQUARE_SIZE) {
            const ptrdiff_t at = i * job.stride + col, rest = job.cols - col;
            EACH_PART {
                const Lanes own = load(totals + part * WIDTH);
                const Lanes is_in_reach = without(WHERE_LESS(own, beyond), WHERE_WALL(own, own));
                furthest = GREATER(furthest, both(is_in_reach, own));
                store(row + part * WIDTH, CHOOSE(is_in_reach, own, SPLAT(-1)));
            }
            if (rest < SQUARE_SIDE) {
                OWN(write_some)(&job, at, row, (int)rest);
            } else if (job.out) {
                OWN(store_ints)(job.out + at, row);
            } else {
                OWN(write_some)(&job, at, row, SQUARE_SIDE);
            }
            if (rest <= SQUARE_SIDE) break;
        }
    }
    store(row, furthest);
    for (int i = 0; i < WIDTH; i++)
        if (row[i] > given->furthest) given->furthest = row[i];
    return 0;
}

#undef TOLL
#undef BAND
#undef OWN
#undef Number
#undef WIDTH
#undef NEVER
#undef SPLAT
#undef PLUS
#undef TIMES
#undef LESSER
#undef GREATER
#undef WHERE_LESS
#undef WHERE_WALL
#undef TRANSPOSE
#undef SPARING_WALLS
