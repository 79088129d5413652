// The knight problem as a contest entry: a breadth-first search for each case, stopped after k
// levels. It trusts its input.
#include <cstdio>
#include <vector>

int main() {
    const int down[] = {-2, -2, -1, -1, 1, 1, 2, 2}, across[] = {-1, 1, -2, 2, -2, 2, -1, 1};
    std::vector<char> seen;
    std::vector<int> queue;
    for (int side, most, x, y; std::scanf("%d %d %d %d", &side, &most, &x, &y) == 4;) {
        seen.assign(side * side, false);
        queue.assign(1, (x - 1) * side + y - 1);
        seen[queue[0]] = true;
        size_t head = 0;
        for (int level = 0; level < most && head < queue.size(); level++)
            for (const size_t level_end = queue.size(); head < level_end; head++) {
                const int from_row = queue[head] / side, from_col = queue[head] % side;
                for (int way = 0; way < 8; way++) {
                    const int row = from_row + down[way], col = from_col + across[way];
                    if (row < 0 || row >= side || col < 0 || col >= side) continue;
                    if (seen[row * side + col]) continue;
                    seen[row * side + col] = true;
                    queue.push_back(row * side + col);
                }
            }
        std::printf("%zu\n", queue.size());
    }
}
