#include "base/suggest.h"

#include <ctype.h>
#include <string.h>

enum { MAX_NAME_LENGTH = 96 };

static bool is_same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, replacements and swaps of neighbours, ignoring letter case. */
static size_t compute_edit_distance(sl_str a, sl_str b) {
    uint8_t cost[MAX_NAME_LENGTH + 1][MAX_NAME_LENGTH + 1];
    for (size_t i = 0; i <= a.length; i++) {
        for (size_t j = 0; j <= b.length; j++) {
            size_t best = i + j;
            if (i && j) {
                best = cost[i - 1][j - 1] + !is_same_letter(a.data[i - 1], b.data[j - 1]);
                best = SL_MIN(best, SL_MIN(cost[i - 1][j], cost[i][j - 1]) + 1U);
            }
            if (i > 1 && j > 1 && is_same_letter(a.data[i - 1], b.data[j - 2]) &&
                is_same_letter(a.data[i - 2], b.data[j - 1])) {
                best = SL_MIN(best, cost[i - 2][j - 2] + 1U);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a.length][b.length];
}

void sl_suggestion_add_candidate(sl_suggestion *suggestion, sl_str known) {
    sl_str wanted = suggestion->wanted;
    size_t longer = SL_MAX(wanted.length, known.length);
    size_t allowed = (wanted.length + 1) / 3;
    if (longer > MAX_NAME_LENGTH || longer - SL_MIN(wanted.length, known.length) > allowed) {
        return;
    }
    size_t distance = compute_edit_distance(wanted, known);
    if (distance <= allowed && (!suggestion->best.length || distance < suggestion->distance)) {
        suggestion->best = known;
        suggestion->distance = distance;
    }
}
