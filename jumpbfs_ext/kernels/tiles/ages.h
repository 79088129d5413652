/* For each age, a word of ones for each of its bits that is set. See tiling.pxd. */
#include <stdint.h>

#define SET(age, plane) (0 - (uint64_t)((age) >> (plane) & 1))
#define AGE(age) {SET(age, 0), SET(age, 1), SET(age, 2), SET(age, 3)}
static const uint64_t PLANES_OF_AGE[16][4] = {
    AGE(0), AGE(1), AGE(2),  AGE(3),  AGE(4),  AGE(5),  AGE(6),  AGE(7),
    AGE(8), AGE(9), AGE(10), AGE(11), AGE(12), AGE(13), AGE(14), AGE(15)};
#undef AGE
#undef SET
