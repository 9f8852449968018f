/* Proves a forced win, for games in which the side that cannot move has lost.
 *
 * Every defence is tried. The winner tries only the `width` moves that the network likes best,
 * so a win that is found is sure, and one that is not found may still exist.
 */
typedef struct { Bits key; int8_t enough, too_few; } Proved; /* moves of the winner; 0 while unknown */
enum { PROVED = 1 << 20 };

static Proved proved[PROVED];
static int width, most_nodes;

/* Sorts the positions after each move, so that the best for the mover come first. */
static int ordered(const Position *p, Position *after) {
    int count = successors(p, after), values[MOST_MOVES];
    for (int i = 0; i < count && count > 1; i++) {
        Position next = after[i];
        int value = outcome(&next) == -1 ? -WIN : evaluate(weights, &next), place = i;
        for (; place && values[place - 1] > value; place--)
            values[place] = values[place - 1], after[place] = after[place - 1];
        values[place] = value, after[place] = next;
    }
    nodes += count;
    return count;
}

static int wins(const Position *p, int moves);

/* Whether the side to move loses, if its rival has so many more moves. */
static int loses(const Position *p, int moves) {
    Position after[MOST_MOVES];
    if (outcome(p) != GOES_ON) return outcome(p) == -1;
    if (!moves) return !successors(p, after);
    int count = ordered(p, after);
    for (int i = 0; i < count; i++)
        if (!wins(&after[i], moves)) return 0;
    return 1;
}

static int wins(const Position *p, int moves) {
    if (outcome(p) != GOES_ON) return 0;
    Bits key = key_of(p) + width * 0x9e3779b97f4a7c15;
    Proved *slot = &proved[key % PROVED], known = slot->key == key ? *slot : (Proved){key};
    if (known.enough && known.enough <= moves) return 1;
    if (known.too_few >= moves || nodes > most_nodes) return 0;
    Position after[MOST_MOVES];
    int count = moves > 1 ? ordered(p, after) : successors(p, after), found = 0;
    for (int i = 0; i < count && (i < width || moves == 1) && !found; i++) found = loses(&after[i], moves - 1);
    if (found) known.enough = moves;
    else if (nodes <= most_nodes) known.too_few = moves;
    *slot = known;
    return found;
}

/* The fewest moves, up to `most`, in which the side to move is found to win within `effort` positions; or 0. */
int moves_to_win(const int16_t (*network)[UNITS], const Position *p, int most, int tries, int effort) {
    weights = network, width = tries, most_nodes = effort, nodes = 0;
    for (int moves = 1; moves <= most && nodes <= effort; moves++)
        if (wins(p, moves)) return moves;
    return 0;
}
