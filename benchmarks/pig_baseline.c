/* The yardstick for users' games with dice: two players of Pig who hold at 20, as a C programmer would write it.
 * Prints games a second on one core, then the share of games that seat 1 wins. */
#include "baseline.h"
enum { GOAL = 100, HOLD_AT = 20 };

static int first_wins(void) {
    int banked[2] = {0};
    for (int seat = 0;; seat ^= 1) {
        int total = 0;
        while (total < HOLD_AT && banked[seat] + total < GOAL) {
            int face = roll(6);
            if (face == 1) { total = 0; break; }
            total += face;
        }
        if ((banked[seat] += total) >= GOAL) return seat == 0;
    }
}

int main(int argc, char **argv) { return measure(first_wins, argc, argv); }
