/* The yardstick for the general track race: two players of scenarios/goose.yaml, as a C programmer would write it.
 * Prints games a second on one core, then the share of games won by the first seat. */
#include "baseline.h"
enum { BRIDGE = 6, INN = 19, WELL = 31, MAZE = 42, PRISON = 52, DEATH = 58, FINISH = 63 };
static const int GEESE[] = {5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59};
static int is_goose[FINISH + 1], leads_to[FINISH + 1];

static inline int is_trap(int square) { return square == WELL || square == PRISON; }

static inline int move(int at) {
    int first = roll(6), stride = first + roll(6);
    if (at == 0 && stride == 9) return first == 4 || first == 5 ? 53 : 26;
    do {
        at += stride;
        if (at > FINISH) at = 2 * FINISH - at, stride = -stride;
        if (at < 0) at = 0;
    } while (is_goose[at]);
    return leads_to[at];
}

static int first_wins(void) {
    int at[2] = {0, 0}, misses[2] = {0, 0};
    for (int seat = 0;; seat ^= 1) {
        int rival = at[seat ^ 1];
        if (misses[seat]) {
            misses[seat] = 0;
        } else if (is_trap(at[seat]) && at[seat] != rival) {
            if (is_trap(rival)) return 0;
        } else {
            int reach = move(at[seat]);
            if (reach == FINISH) return seat == 0;
            if (reach != rival || is_trap(reach)) at[seat] = reach, misses[seat] = reach == INN;
        }
    }
}

int main(int argc, char **argv) {
    for (size_t i = 0; i < sizeof GEESE / sizeof *GEESE; i++) is_goose[GEESE[i]] = 1;
    for (int square = 0; square <= FINISH; square++) leads_to[square] = square;
    leads_to[BRIDGE] = 12, leads_to[MAZE] = 30, leads_to[DEATH] = 0;
    return measure(first_wins, argc, argv);
}
