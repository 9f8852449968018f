/* Mühle with its default options. ROWS and NEIGHBOURS come as macros, from the project's plan. */
static const Bits rows[16] = {ROWS}, neighbours[24] = {NEIGHBOURS};

#define POINTS 0xffffff
#define START {0, 0, 0, 9, 9, 0}
#define NO_MOVE (-1)
#define TURNED(stones) (stones)

/* As in rules/computer/mills/judge.py. */
typedef struct { Bits stones, mills, gaps, ready, twice, near; } Stock;

static Stock stock_of(Bits stones) {
    static Stock known[1 << 12];
    Stock *stock = &known[stones * 0x9e3779b97f4a7c15 >> 52];
    if (stock->stones == stones) return *stock;
    *stock = (Stock){stones};
    EACH_BIT(point, stones) stock->near |= neighbours[point];
    for (int row = 0; row < 16; row++)
        if (!(rows[row] & ~stones)) stock->mills |= rows[row];
    for (int row = 0; row < 16; row++) {
        Bits gap = rows[row] & ~stones;
        if (COUNT(gap) != 1) continue;
        Bits closers = neighbours[__builtin_ctzll(gap)] & stones & ~rows[row];
        stock->gaps |= gap;
        if (closers) stock->ready |= gap;
        if (closers & stock->mills) stock->twice |= gap;
    }
    return *stock;
}

static int is_pending(const Position *p) { return 0; }

static int outcome(const Position *p) { return COUNT(p->own) + p->hand < 3 ? -1 : GOES_ON; }

static int add_moves(const Position *p, Bits from, Bits targets, Position *after, int count) {
    Bits closing = targets & stock_of(p->own).gaps, prey = p->other;
    if (closing) closing &= stock_of(p->own ^ from).gaps;
    if (closing && COUNT(p->other) + p->other_hand > 3) prey &= ~stock_of(p->other).mills;
    EACH_BIT(to, targets) {
        Position next = {p->other, (p->own ^ from) | BIT(to), 0, p->other_hand, p->hand - !from, 0};
        if (closing & BIT(to) && prey) {
            EACH_BIT(taken, prey) after[count] = next, after[count++].own ^= BIT(taken);
        } else {
            next.quiet = from ? p->quiet + 1 : 0;
            after[count++] = next;
        }
    }
    return count;
}

static int successors(const Position *p, Position *after) {
    Bits free = POINTS ^ p->own ^ p->other;
    if (p->hand) return add_moves(p, 0, free, after, 0);
    int count = 0;
    EACH_BIT(from, p->own)
        count = add_moves(p, BIT(from), COUNT(p->own) == 3 ? free : free & neighbours[from], after, count);
    return count;
}

static void describe_side(Stock own, int hand, Stock rival, Bits *words) {
    Bits free = POINTS ^ own.stones ^ rival.stones;
    int room = 0;
    EACH_BIT(point, own.stones) room += COUNT(neighbours[point] & free);
    words[0] = own.stones;
    words[2] = free & (hand || COUNT(own.stones) == 3 ? own.gaps : own.ready);
    words[4] = BIT(hand) | BIT(10 + MIN(room, 19)) | BIT(30 + MIN(COUNT(own.ready & free & ~rival.near), 2)) |
               BIT(33 + MIN(COUNT(own.twice & free), 2)) | BIT(36 + MIN(COUNT(own.mills & ~rival.near), 6)) |
               BIT(43 + MIN(COUNT(own.gaps & rival.stones), 4)) | BIT(48 + MIN(COUNT(own.ready & ~own.stones), 3));
}

/* As in rules/computer/mills/learned.py. */
static void describe(const Position *p, Bits *words) {
    Stock own = stock_of(p->own), other = stock_of(p->other);
    describe_side(own, p->hand, other, words);
    describe_side(other, p->other_hand, own, words + 1);
}
