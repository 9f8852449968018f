"""Memory's 36 pictures, in two sizes. They differ in outline, so they can be told apart without colour."""

from functools import cache

from tui.boards.tabletop.pixels import Squares, doubled
from tui.paint.colours import Colour

SIZES = (7, 11, 22)

PALETTE = {
    "r": Colour("#d42a2a", "red", 160),
    "o": Colour("#e8791a", "bright_red", 208),
    "y": Colour("#e3ac00", "yellow", 178),
    "l": Colour("#6cb52d", "green", 70),
    "g": Colour("#1f8a3c", "green", 28),
    "c": Colour("#4fb0e0", "cyan", 74),
    "b": Colour("#1f5fd0", "blue", 26),
    "v": Colour("#7d3fc0", "magenta", 91),
    "p": Colour("#e85d9e", "bright_magenta", 205),
    "n": Colour("#8a5a2b", "bright_black", 94),
    "e": Colour("#8d9296", "bright_black", 245),
    "k": Colour("#24201e", "black", 234),
}


@cache
def picture(number: int, size: int) -> Squares:
    """`number` counts from 1, along the rows of the sheets below."""
    if size == SIZES[-1]:
        return doubled(picture(number, size // 2))
    row, column = divmod(number - 1, 6)
    band = (_SMALL if size == SIZES[0] else _LARGE).strip().split("\n\n")[row]
    return [line.split()[column] for line in band.split("\n")]


_SMALL = """
.rr.rr.   ...g...   o..o..o   .......   ...r...   k.....k
rrrrrrr   ..ggg..   ..yyy..   ..bb..c   ..rrr..   kk...kk
rrrrrrr   .ggggg.   .yyyyy.   .bbbb.c   .rrrrr.   kkkkkkk
rrrrrrr   ..ggg..   oyyyyyo   b.bbbcc   rrrrrrr   k.kkk.k
.rrrrr.   .ggggg.   .yyyyy.   bbbbbcc   .nnnnn.   kkkkkkk
..rrr..   ggggggg   ..yyy..   .bbbb.c   .n.n.n.   kkkpkkk
...r...   ...n...   o..o..o   ..bb..c   .n.nnn.   .kkkkk.

..yyy..   ...r...   ....gg.   .......   ..vvv..   .yy....
.yyy...   ...rr..   ...g.g.   yyy....   .vvvvv.   oyy....
yyy....   ...rrr.   ..g..g.   y.yyyyy   vvvvvvv   .yy...y
yyy....   ...rrrr   .g...g.   y.y.y.y   ...k...   .yyyyyy
yyy...y   ...n...   rrr.rrr   yyy.y.y   ...k...   .yyyyyy
.yyyyy.   nnnnnnn   rrr.rrr   .......   .k.k...   ..yyyy.
..yyy..   .nnnnn.   rrr.rrr   .......   .kkk...   bb.b.bb

..rrr..   vv...vv   .......   .......   ...b...   .p.p.p.
.r.rrr.   vvv.vvv   .bbbb..   y..y..y   ..bbb..   .ppppp.
rrrr.rr   v.vkv.v   .b.b.b.   yy.y.yy   ...b...   .ppppp.
rrrrrrr   .vvkvv.   bbbbbbb   yyyyyyy   ...b...   ..ppp..
..eee..   ..pkp..   bbbbbbb   yryryry   b..b..b   g..g..g
..eee..   .ppkpp.   .k...k.   yyyyyyy   bb.b.bb   .g.g.g.
.geeeg.   .pp.pp.   .......   .......   .bbbbb.   ..ggg..

...o...   .n...n.   ...n.g.   .....rr   .......   .nn.nn.
...o...   .n...n.   ...ng..   ...eeer   .nnnn..   n..n..n
ooooooo   .nn.nn.   .ll.ll.   rre.ee.   n....n.   n..n..n
.ooooo.   .nnnnn.   lllllll   .eeee..   n.nn.ng   n.n.n.n
..ooo..   n.nnn.n   lllllll   ..eer..   n.n..ng   .n...n.
.oo.oo.   nnnpnnn   lllllll   .o..r..   n.nnn.g   n.nnn.n
.o...o.   .nnnnn.   .ll.ll.   o......   ggggggg   .......

.e.e...   ..kkkkk   ...ooo.   .n...n.   ..ccc..   ...g...
.......   ..kkkkk   ..ooo..   .nnnnn.   .ccccc.   g..g...
bbbbbbb   ..k...k   .ooo...   .n...n.   c.ccc.c   g..g..g
bbbbb.b   ..k...k   .ooooo.   .nnnnn.   ccccccc   gggg..g
bbbbbbb   kkk.kkk   ...oo..   .n...n.   ccc.ccc   ...gggg
.bbb...   kkk.kkk   ..oo...   .nnnnn.   ccccccc   ...g...
ccccc..   .......   ..o....   .n...n.   c.c.c.c   .ooooo.

...o...   kbbb.bb   ..ppp..   .......   nnnnnnn   ...ppp.
...y...   kyyybyy   .ppppp.   .v...v.   .cyyyc.   ..p.ppp
.......   kbbbybb   .ppppp.   v.....v   ..cyc..   ..ppppp
..rrr..   k...b..   .......   vvvvvvv   ...y...   ...ppp.
..rrr..   k......   .ooooo.   v.v.v.v   ..c.c..   ....k..
..rrr..   k......   ..ooo..   vvv.vvv   .c.y.c.   ..kk...
eeeeeee   k......   ...o...   .......   nnnnnnn   kk.....
"""

_LARGE = """
...........   .....g.....   .....o.....   ...........   .....r..k..   .k.......k.
.rrr...rrr.   ....ggg....   .o...o...o.   ....cc.....   ....rrr.k..   .kk.....kk.
rrrrr.rrrrr   ...ggggg...   ..o.....o..   ...bbbb...c   ...rrrrrk..   .kpk...kpk.
rr.rrrrrrrr   ....ggg....   ....yyy....   ..bbbbbb.cc   ..rrrrrrr..   .kkkkkkkkk.
r.rrrrrrrrr   ...ggggg...   ...yyyyy...   .b.bbcbbbcc   .rrrrrrrrr.   .kkkkkkkkk.
rrrrrrrrrrr   ..ggggggg..   oo.yyyyy.oo   bbbbbcbbbc.   rrrrrrrrrrr   .k..kkk..k.
.rrrrrrrrr.   ...ggggg...   ...yyyyy...   .bbbbcbbbcc   .ooooooooo.   .k.gkkkg.k.
..rrrrrrr..   .ggggggggg.   ....yyy....   ..bbbbbb.cc   .o..ooo..o.   kkkkkpkkkkk
...rrrrr...   ggggggggggg   ..o.....o..   ...bbbb...c   .o..ooo..o.   .kkk.k.kkk.
....rrr....   ....nnn....   .o...o...o.   ....cc.....   .oooooo..o.   kkkkk.kkkkk
.....r.....   ....nnn....   .....o.....   ...........   .oooooo..o.   ...kkkkk...

...yyyy....   .....n.....   ......gggg.   ...........   .....k.....   ..yyy......
..yyyy...b.   .....nr....   .....gg.ggg   ...........   ...vvpvv...   .yyyyy.....
.yyyy...bbb   ...c.nrr...   ....g.g....   .yyy.......   .vvvpppvvv.   .y.yyy.....
yyyy.....b.   ..cc.nrrr..   ...g...g...   yyyyy......   vvvvpppvvvv   ooyyyy.....
yyyy.......   .ccc.nrrrr.   ..g....g...   y...y......   vvvpppppvvv   ..yyy.....y
yyyy.......   cccc.nrrrrr   ..g.....g..   y...yyyyyyy   v..p.k.p..v   ..yyyyyyyyy
yyyyy......   .....n.....   .rrr...rrr.   y...yyyyyyy   .....k.....   .yyyyoooyyy
yyyyyy....y   nnnnnnnnnnn   r.rrr.r.rrr   yyyyy..y.yy   .....k.....   .yyyyyooyy.
.yyyyyyyyy.   .nnnnnnnnn.   rrrrr.rrrrr   .yyy...y.yy   .....k.....   .yyyyyyyyy.
..yyyyyyy..   ..nnnnnnn..   rrrrr.rrrrr   ...........   ..k..k.....   ..yyyyyyy..
...yyyyy...   bb.bb.bb.bb   .rrr...rrr.   ...........   ...kk......   bb.bb.bb.bb

...rrrrr...   ...k...k...   ...........   .....r.....   ....bbb....   ..p..p..p..
.rrr..rrrr.   vv..k.k..vv   ...........   r....y....r   ....b.b....   ..pp.p.pp..
.rrr..rr.r.   vvvv.k.vvvv   ..bbbbbb...   y...yyy...y   ....bbb....   ..ppppppp..
r.rrrrrrrrr   v..vvkvv..v   ..b..b..b..   yy..yyy..yy   .....b.....   ..ppppppp..
rrrrrr..rrr   v..vvkvv..v   .bb..b...b.   yyy.yyy.yyy   ..bbbbbbb..   ...ppppp...
rrrrrrrrrrr   .vvvvkvvvv.   bbbbbbbbbbb   yyyyyyyyyyy   .....b.....   ....ppp....
....eee....   ...ppkpp...   rbbbbbbbbby   yyyyyryyyyy   b....b....b   gg...g...gg
....eee....   ..pppkppp..   bbkkbbbkkbb   ybyyrrryyby   bb...b...bb   ggg..g..ggg
....eee....   .pp.pkp.pp.   .kkkk.kkkk.   yyyyyryyyyy   bb...b...bb   .ggg.g.ggg.
.g.eeeee.g.   .pppp.pppp.   ..kk...kk..   ...........   .bbb.b.bbb.   ..ggggggg..
ggggggggggg   ..pp...pp..   ...........   yyyyyyyyyyy   ...bbbbb...   ....ggg....

.....o.....   ..nn...nn..   ......n.gg.   .....r.....   ...........   ...........
.....o.....   ..np...pn..   .....n.gg..   ....rrr....   ........g.g   .nnn...nnn.
....ooo....   ..np...pn..   .....n.....   ...eeeee...   .nnnnn..g.g   nn.nn.nn.nn
....ooo....   ..np...pn..   .llll.llll.   ...ee.ee...   nn...nn.ggg   n...nnn...n
ooooooooooo   ..nn...nn..   lllllllllll   ...e...e...   n..n..n.ggg   n....n....n
.ooooooooo.   ..nnnnnnn..   l.lllllllll   ...ee.ee...   n.n.n.n.gg.   n...nnn...n
..ooooooo..   .nn.nnn.nn.   l.lllllllll   ..reeeeer..   n.n...n.gg.   nn.nn.nn.nn
...ooooo...   .nnnnnnnnn.   lllllllllll   .rreeeeerr.   nn.nnnn.gg.   .nnn...nnn.
..ooooooo..   .nnnnpnnnn.   lllllllllll   .rr.ooo.rr.   .nn....ggg.   .nnn...nnn.
..ooo.ooo..   .nnn...nnn.   .lllllllll.   .r..oyo..r.   ggggggggg..   nn.nnnnn.nn
.oo.....oo.   ..nnnnnnn..   ..lll.lll..   .....o.....   ...........   ...........

..e..e.....   ...kkkkkkkk   .....ooooo.   ..n.....n..   ...ccccc...   .....p.....
.e..e......   ...kkkkkkkk   ....ooooo..   ..nnnnnnn..   ..ccccccc..   ....ggg....
..e..e.....   ...k......k   ...ooooo...   ..n.....n..   .cc..c..cc.   gg..ggg....
...........   ...kkkkkkkk   ..ooooo....   ..n.....n..   .cc.kc.kcc.   gg..ggg..gg
bbbbbbbbbb.   ...k......k   .ooooooooo.   ..nnnnnnn..   .ccccccccc.   gg..ggg..gg
bbbbbbbb..b   ...k......k   .oooooooo..   ..n.....n..   ccccc.ccccc   ggggggg..gg
b.b.b.bb..b   ...k......k   .....ooo...   ..n.....n..   cccc...cccc   .gggggggggg
bbbbbbbbbb.   .kkk....kkk   ....ooo....   ..nnnnnnn..   .cccc.cccc.   ....gggggg.
.bbbbbb....   kkkk...kkkk   ...ooo.....   ..n.....n..   .ccccccccc.   ....ggg....
..bbbb.....   kkkk...kkkk   ...oo......   ..n.....n..   .ccccccccc.   ..ooooooo..
ccccccccc..   .kk.....kk.   ..o........   ggggggggggg   .c.cc.cc.c.   ...ooooo...

.....o.....   kk.........   ....ppp....   ...........   .nnnnnnnnn.   .....pppp..
....oyo....   .kbbbb...bb   ...ppppp...   ..v.....v..   ..c.....c..   ....pppppp.
....oyo....   .kbbbbbbbbb   ..lllppnn..   .v.v...v.v.   ..cyyyyyc..   ...pp.ppppp
.....k.....   .kyyyybbbyy   .lllllnnnn.   v.........v   ...cyyyc...   ...p.pppppp
....rrr....   .kbbbbyyybb   .lllllnnnn.   v.........v   ....cyc....   ...pppppppp
....rrr....   .kbbbbbbbbb   ...........   vvvvv.vvvvv   .....y.....   ....pppppp.
....rrr....   .k....bbb..   ..ooooooo..   v...vvv...v   ....c.c....   .....pppp..
....rrr..ee   .k.........   ...o.o.o...   v...v.v...v   ...c.y.c...   ......pp...
....rrr.e.e   .k.........   ...ooooo...   v...v.v...v   ..c..y..c..   .....k.....
eeeeeeeeee.   .k.........   ....ooo....   .vvv...vvv.   ..cyyyyyc..   ..kkk......
.eeeeeee...   kkk........   .....o.....   ...........   .nnnnnnnnn.   kk.........
"""
