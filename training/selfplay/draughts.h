/* The capturing games. The side to move plays up the board, and a1 is bit 0.
 *
 * The fields of `Variant` come as macros in capitals. A set of directions has a bit for each of STEPS.
 */
static const int STEPS[8] = {7, 9, -9, -7, 8, -1, 1, -8};
#define NOT_A 0xfefefefefefefefe
#define NOT_H 0x7f7f7f7f7f7f7f7f
#define FAR_ROW 0xff00000000000000
static const Bits LEAVES[8] = {NOT_A, NOT_H, NOT_A, NOT_H, ~0ull, NOT_A, NOT_H, ~0ull};

#define EACH_WAY(way, ways) _Pragma("GCC unroll 8") for (int way = 0; way < 8; way++) if ((ways) >> way & 1)
#define START {HOME, TURNED(HOME), 0, RESERVES, RESERVES, 0}
#define NO_MOVE (LOSING_WINS ? 1 : -1)

static inline Bits TURNED(Bits b) {
    b = (b & 0x5555555555555555) << 1 | (b >> 1 & 0x5555555555555555);
    b = (b & 0x3333333333333333) << 2 | (b >> 2 & 0x3333333333333333);
    return __builtin_bswap64((b & 0x0f0f0f0f0f0f0f0f) << 4 | (b >> 4 & 0x0f0f0f0f0f0f0f0f));
}

static inline Bits shifted(Bits b, int way) {
    b &= LEAVES[way];
    return STEPS[way] > 0 ? b << STEPS[way] : b >> -STEPS[way];
}

/* To the next field that is played on: a straight line passes over the light ones. */
static inline Bits step(Bits b, int way) { return shifted(DARK_ONLY && way >= 4 ? shifted(b, way) : b, way); }

/* The fields on which these pieces, going one way, first meet something. */
static inline Bits reach(Bits pieces, int way, Bits free, int fly) {
    Bits met = pieces = step(pieces, way);
    while (fly && (pieces = step(pieces & free, way))) met |= pieces;
    return met & ~free;
}

static inline Bits men_prey(const Position *p) { return MEN_CAPTURE_KINGS ? p->other : p->other & ~p->kings; }

static int is_pending(const Position *p) {
    Bits free = ~(p->own | p->other), kings = p->own & p->kings, landings = 0;
    EACH_WAY(way, MEN_CAPTURE) landings |= step(step(p->own ^ kings, way) & men_prey(p), way);
    if (kings) EACH_WAY(way, KINGS_CAPTURE) landings |= step(reach(kings, way, free, KINGS_FLY) & p->other, way);
    return (landings & free) != 0;
}

static Position moved(const Position *p, Bits from, Bits to, Bits captured) {
    Bits kings = p->kings & ~(from | captured);
    if (from & p->kings || to & FAR_ROW) kings |= to;
    int is_quiet = !captured && (from & p->kings || to == from << 1 || to == from >> 1);
    return (Position){TURNED(p->other ^ captured), TURNED((p->own ^ from) | to), TURNED(kings),
                      p->other_hand, p->hand - !from, is_quiet ? p->quiet + 1 : 0};
}

typedef struct { const Position *p; Position *after; Bits from; int count, most, patience; } Hunt;

static void finish(Hunt *h, Bits at, Bits captured) {
    if (MOST_PIECES && COUNT(captured) > h->most) h->most = COUNT(captured), h->count = 0;
    if (COUNT(captured) >= h->most && h->count < MOST_MOVES)
        h->after[h->count++] = moved(h->p, h->from, at, captured);
}

/* Whether the capture goes on from here. A king can have millions of ways, so the hunt may give up. */
static int jump_on(Hunt *h, Bits at, Bits captured, int last_step) {
    const Position *p = h->p;
    int is_king = (h->from & p->kings) != 0, fly = is_king && KINGS_FLY, goes_on = 0;
    if ((!is_king && MEN_STOP_ON_FAR_ROW && at & FAR_ROW) || (captured && --h->patience < 0)) return 0;
    Bits free = ~((p->own ^ h->from) | p->other) | (CAPTURED_LEAVE_AT_ONCE ? captured : 0);
    Bits prey = (is_king ? p->other : men_prey(p)) & ~captured;
    EACH_WAY(way, is_king ? KINGS_CAPTURE : MEN_CAPTURE) {
        Bits victim = reach(at, way, free, fly) & prey, landings = 0;
        if (!victim || STEPS[way] == -last_step) continue;
        int further = 0;
        for (Bits on = step(victim, way) & free; on; on = fly ? step(on, way) & free : 0) {
            landings |= on;
            further |= jump_on(h, on, captured | victim, STEPS[way]);
        }
        if (!further) EACH_BIT(on, landings) finish(h, BIT(on), captured | victim);
        goes_on |= landings != 0;
    }
    return goes_on;
}

/* Counts the steps, and with `after` lists them. */
static inline int steps(const Position *p, Position *after) {
    Bits free = ~(p->own | p->other);
    int count = 0;
    EACH_WAY(way, MEN_STEP) EACH_BIT(to, step(p->own & ~p->kings, way) & free) {
        if (after) after[count] = moved(p, BIT(to - STEPS[way]), BIT(to), 0);
        count++;
    }
    EACH_BIT(from, p->own & p->kings) EACH_WAY(way, KINGS_STEP)
        for (Bits to = step(BIT(from), way) & free; to; to = KINGS_FLY ? step(to, way) & free : 0) {
            if (after) after[count] = moved(p, BIT(from), to, 0);
            count++;
        }
    return count;
}

static int successors(const Position *p, Position *after) {
    if (is_pending(p)) {
        Hunt hunt = {p, after, .patience = 2000};
        EACH_BIT(from, p->own) hunt.from = BIT(from), jump_on(&hunt, hunt.from, 0, 0);
        return hunt.count;
    }
    int count = steps(p, after);
    if (p->hand && !((p->own | p->other) & 1)) after[count++] = moved(p, 0, 1, 0);
    return count;
}

static int outcome(const Position *p) {
    if (!p->own && !p->hand) return NO_MOVE;
    if (LAST_MAN_LOSES && p->kings) {
        if (COUNT(p->own) == 1 && !(p->own & p->kings)) return -1;
        if (COUNT(p->other) == 1 && !(p->other & p->kings)) return 1;
    }
    int one_king_each = COUNT(p->kings) == 2 && p->kings == (p->own | p->other) && COUNT(p->own) == 1;
    return ONE_KING_EACH_DRAWS && one_king_each && p->quiet && !is_pending(p) ? 0 : GOES_ON;
}

/* As in rules/computer/draughts/learned.py. */
static void describe(const Position *p, Bits *words) {
    words[0] = p->own & ~p->kings, words[1] = p->other & ~p->kings;
    words[2] = p->own & p->kings, words[3] = p->other & p->kings;
    if (!COUNTS_STEPS) return;
    Position passed = {TURNED(p->other), TURNED(p->own), TURNED(p->kings)};
    words[4] = BIT(MIN(steps(p, 0), 24)) | BIT(32 + p->hand);
    words[5] = BIT(MIN(steps(&passed, 0), 24)) | BIT(32 + p->other_hand) | BIT(40 + is_pending(&passed));
}
