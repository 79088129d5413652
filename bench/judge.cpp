// The checkers problem as a contest entry: with scanf and printf or, under -DBUFFERED, with the
// hand-rolled buffers that contestants use when those are too slow. It trusts its input.
#include <cstdio>
#include <vector>

#ifdef BUFFERED
static char input[1 << 16], output[1 << 16];
static size_t taken, held, written;

static inline int next_byte() {
    if (taken == held) {
        taken = 0;
        held = std::fread(input, 1, sizeof input, stdin);
    }
    return held ? input[taken++] : EOF;
}

static inline bool read_number(int &number) {
    int byte = next_byte();
    while (byte != EOF && byte < '0') byte = next_byte();
    if (byte == EOF) return false;
    for (number = 0; byte >= '0'; byte = next_byte()) number = 10 * number + byte - '0';
    return true;
}

static void flush() {
    std::fwrite(output, 1, written, stdout);
    written = 0;
}

static inline void write_number(int number, bool ends_line) {
    if (written > sizeof output - 16) flush();
    char digits[12];
    int count = 0;
    do digits[count++] = '0' + number % 10;
    while (number /= 10);
    while (count) output[written++] = digits[--count];
    output[written++] = ends_line ? '\n' : ' ';
}
#else
static bool read_number(int &number) { return std::scanf("%d", &number) == 1; }
static void write_number(int number, bool ends_line) { std::printf(ends_line ? "%d\n" : "%d ", number); }
static void flush() {}
#endif

int main() {
    const int down[] = {1, -1, 0, 0}, across[] = {0, 0, 1, -1};
    std::vector<int> cells, moves, queue;
    for (int rows, cols; read_number(rows) && read_number(cols);) {
        cells.resize(rows * cols);
        moves.assign(rows * cols, 0);
        queue.clear();
        for (int i = 0; i < rows * cols; i++) {
            if (!read_number(cells[i])) return 2;
            if (cells[i] == 3) queue.push_back(i);
        }
        for (size_t head = 0; head < queue.size(); head++) {
            const int from = queue[head];
            for (int way = 0; way < 4; way++) {
                const int row = from / cols + 3 * down[way], col = from % cols + 3 * across[way];
                if (row < 0 || row >= rows || col < 0 || col >= cols) continue;
                const int step = down[way] * cols + across[way], to = from + 3 * step;
                if (cells[to] || moves[to] || cells[from + step] != 2 || cells[to - step] != 2) continue;
                moves[to] = moves[from] + 1;
                queue.push_back(to);
            }
        }
        for (int row = 0; row < rows; row++)
            for (int col = 0; col < cols; col++) write_number(moves[row * cols + col], col + 1 == cols);
    }
    flush();
}
