/* Games of a network against itself, with a small alpha-beta search.
 *
 * It is compiled once for each game: RULES names the header with the rules, and UNITS the network's width.
 * A position is always seen by the side to move. All values are integers, so a seed gives the same games
 * with every compiler.
 */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef uint64_t Bits;
typedef struct {
    Bits own, other, kings;
    int hand, other_hand;
    int quiet; /* moves since the last one that cannot be undone */
} Position;

enum { WORDS = 6, WORD_INPUTS = 96, MOST_MOVES = 256, LONGEST_GAME = 400, DEEPEST = 60, WIN = 30000 };
enum { GOES_ON = 2, DECIDED = 2400, DULL = 8, CUT_SHORT = 10 };

#define EACH_BIT(field, bits) \
    for (Bits left_ = (bits), field; left_ && (field = __builtin_ctzll(left_), 1); left_ &= left_ - 1)
#define COUNT __builtin_popcountll
#define BIT(field) ((Bits)1 << (field))
#define MIN(a, b) ((a) < (b) ? (a) : (b))

/* The rules give:
 *   successors(position, after)  the positions after each move, and their number
 *   outcome(position)            1, 0, -1 or GOES_ON, apart from having no move
 *   is_pending(position)         whether a capture is due, so that the network is not asked
 *   describe(position, words)    what the network sees
 *   NO_MOVE                      the outcome of having no move
 */
#include RULES

typedef struct { Bits key; int16_t value; int8_t depth, bound; uint8_t move; } Known;
enum { KNOWN = 1 << 14, AT_MOST = -1, EXACT = 0, AT_LEAST = 1 };

static const int16_t (*weights)[UNITS];
static Known table[KNOWN];
static Bits line[LONGEST_GAME + DEEPEST + 2], random_state;
static int history[64][64];
static int nodes, root, root_move;

static Bits mixed(Bits x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

static int below(int limit) { return mixed(random_state += 0x9e3779b97f4a7c15) % limit; }

static Bits key_of(const Position *p) {
    return mixed(mixed(mixed(p->own) + p->other) + p->kings) + 16 * p->hand + p->other_hand;
}

int evaluate(const int16_t (*network)[UNITS], const Position *p) {
    typedef int16_t Lanes __attribute__((vector_size(32), aligned(2)));
    enum { LANES = 16, BLOCK = 8 };
    Bits words[WORDS] = {0};
    int inputs[WORDS * 65], count = 0, value = 0;
    describe(p, words);
    for (int word = 0; word < WORDS; word++) {
        EACH_BIT(field, words[word]) inputs[count++] = word * WORD_INPUTS + field;
        if (words[word]) inputs[count++] = word * WORD_INPUTS + 64 + COUNT(words[word]);
    }
    Lanes total = {0};
    for (int first = 0; first < UNITS; first += BLOCK * LANES) {
        Lanes sums[BLOCK] = {0};
        for (int i = 0; i < count; i++)
            for (int k = 0; k < BLOCK; k++) sums[k] += ((const Lanes *)(network[inputs[i]] + first))[k];
        for (int k = 0; k < BLOCK; k++) total += sums[k] & (sums[k] > 0);
    }
    for (int lane = 0; lane < LANES; lane++) value += lane % 2 ? -total[lane] : total[lane];
    return value > WIN / 2 ? WIN / 2 : value < -WIN / 2 ? -WIN / 2 : value;
}

static int repeats(const Position *p, int ply) {
    for (int back = 4; back <= p->quiet; back += 2)
        if (line[ply - back] == line[ply]) return 1;
    return 0;
}

/* The counter of refutations for the move between two positions. */
static int *merit(const Position *before, const Position *after) {
    Bits changed = (before->own ^ TURNED(after->other)) ?: 1;
    return &history[__builtin_ctzll(changed)][__builtin_clzll(changed)];
}

static int search(const Position *p, int depth, int alpha, int beta, int ply) {
    nodes++;
    int ended = outcome(p);
    if (ended != GOES_ON) return ended * (WIN - ply);
    Bits key = line[ply] = key_of(p);
    if (ply > root && repeats(p, ply)) return 0;
    if (ply - root >= DEEPEST || (depth <= 0 && !is_pending(p))) return evaluate(weights, p);

    Known *known = &table[key % KNOWN];
    int hit = known->key == key;
    if (hit && ply > root && known->depth >= depth &&
        (known->bound == EXACT || (known->bound == AT_LEAST ? known->value >= beta : known->value <= alpha)))
        return known->value;

    Position after[MOST_MOVES];
    int count = successors(p, after), ranks[MOST_MOVES], best = -WIN, chosen = 0, floor = alpha;
    if (!count) return NO_MOVE * (WIN - ply);
    if (count == 1 && depth > 0) depth++;
    for (int i = 0; i < count; i++)
        ranks[i] = hit && i == known->move ? 1 << 30
                 : *merit(p, &after[i]) + ((COUNT(p->other) - COUNT(after[i].own)) << 20);
    for (int place = 0; place < count && best < beta; place++) {
        int next = 0, value = alpha + 1;
        for (int i = 1; i < count; i++)
            if (ranks[i] > ranks[next]) next = i;
        int is_late = place >= 2 && depth >= 3 && ranks[next] < 1 << 20;
        ranks[next] = -1;
        if (is_late) value = -search(&after[next], depth - 2, -alpha - 1, -alpha, ply + 1);
        if (value > alpha) value = -search(&after[next], depth - 1, -beta, -alpha, ply + 1);
        if (value > best) best = value, chosen = next;
        if (value > alpha) alpha = value;
    }
    if (best >= beta && depth > 0) *merit(p, &after[chosen]) += depth * depth;
    *known = (Known){key, best, depth, best >= beta ? AT_LEAST : best <= floor ? AT_MOST : EXACT, chosen};
    if (ply == root) root_move = chosen;
    return best;
}

/* Deepens until `effort` positions have been seen. The move is left in `root_move`. */
static int think(const Position *p, int ply, int effort) {
    int value = 0;
    nodes = 0, root = ply;
    for (int depth = 1; depth < 20 && nodes < effort; depth++) value = search(p, depth, -WIN, WIN, ply);
    return value;
}

typedef struct {
    int effort;    /* positions a move, at least */
    int opening;   /* the most random moves at the start */
    int straying;  /* one move in so many is random... */
    int tolerance; /* ...if it loses no more than this */
    int patience;  /* quiet moves after which a game is a draw */
} Style;

typedef struct {
    Bits words[WORDS];
    int16_t value;   /* of the search */
    int8_t is_quiet; /* whether the network would be asked about it */
    int8_t is_last;  /* whether the next sample does not follow from the best move */
} Sample;

static int play_game(const Style *style, Sample *samples) {
    Position p = START, after[MOST_MOVES];
    int count = 0, opening = 1 + below(style->opening);
    memset(history, 0, sizeof history);
    for (int ply = 0;; ply++) {
        int moves = successors(&p, after), ended = outcome(&p);
        line[ply] = key_of(&p);
        if (ended == GOES_ON && !moves) ended = NO_MOVE;
        if (ended == GOES_ON && (p.quiet >= style->patience || ply == LONGEST_GAME || repeats(&p, ply))) {
            samples[count] = (Sample){.is_last = 1};
            return count + 1;
        }
        if (ended != GOES_ON) {
            samples[count] = (Sample){.value = ended * WIN, .is_quiet = !is_pending(&p), .is_last = 1};
            describe(&p, samples[count].words);
            return count + 1;
        }
        int move = below(moves);
        if (ply >= opening) {
            int value = think(&p, ply, moves > 1 ? style->effort : style->effort / 8 + 1), best = root_move;
            if (move == best || below(style->straying) ||
                -search(&after[move], 2, -WIN, WIN, ply + 1) < value - style->tolerance)
                move = best;
            samples[count] = (Sample){.value = value, .is_quiet = !is_pending(&p), .is_last = move != best};
            describe(&p, samples[count++].words);
            /* Most of a game would be its long, dull end. */
            if ((abs(value) > DECIDED || p.quiet > DULL) && !below(CUT_SHORT)) {
                samples[count - 1].is_last = 1;
                return count;
            }
        }
        p = after[move];
    }
}

/* Plays whole games while there is room for their samples, and gives the number of those. */
int play(const int16_t (*network)[UNITS], const Style *style, Bits seed, Sample *samples, int room) {
    int count = 0;
    weights = network, random_state = mixed(seed);
    memset(table, 0, sizeof table);
    while (count + LONGEST_GAME < room) count += play_game(style, samples + count);
    return count;
}

/* For a player whose moves are made by the project's rules. */
int worth(const int16_t (*network)[UNITS], const Position *p, int depth) {
    weights = network, root = 0;
    return search(p, depth, -WIN, WIN, 0);
}

/* So that a game does not depend on those before it. */
void forget(void) {
    memset(table, 0, sizeof table);
    memset(history, 0, sizeof history);
}

/* For checking these rules against the project's. */
int count_moves(const Position *p) {
    Position after[MOST_MOVES];
    return successors(p, after);
}

#include "proof.h"
