/* The number of bits that are set in each byte. Each macro lists them for two more bits. */
#include <stdint.h>

#define OF_2(n) n, n + 1, n + 1, n + 2
#define OF_4(n) OF_2(n), OF_2(n + 1), OF_2(n + 1), OF_2(n + 2)
#define OF_6(n) OF_4(n), OF_4(n + 1), OF_4(n + 1), OF_4(n + 2)
static const uint8_t BIT_COUNTS[256] = {OF_6(0), OF_6(1), OF_6(1), OF_6(2)};
