"""Hands that start arguments."""

# The nine after Ann's queen is wild, until Bob's queen is followed by a four.
QUEENS = """
game: follow-the-queens
players: Ann, Bob
street 1
Ann got Qh; Bob got 9c
Bob bet $0.25; Ann called
street 2
Ann got Kd; Bob got Qs
Ann checked; Bob checked
street 3
Ann got 4d; Bob got 7h
Ann checked; Bob checked
street 4
Ann got 2c; Bob got 3s
Ann checked; Bob checked
street 5
Ann checked; Bob checked
showdown
Ann showed Ks 8h Tc; Bob showed 4h Qd 6c
paid
"""

# Ann's wheel is the best high, and under ace-to-six only an ace-high low. Cy's eight beats it.
WHEEL = """
game: seven-stud-declare
players: Ann, Bob, Cy
house: ante=$1
street 1
Ann got Ac; Bob got Kh; Cy got 8d
street 2
Ann got 2d; Bob got Kc; Cy got 7c
street 3
Ann got 3h; Bob got 9s; Cy got 6h
street 4
Ann got 4s; Bob got Jd; Cy got Qd
street 6
Ann declared both; Bob declared high; Cy declared low
showdown
Ann showed 5c 5d 4c; Bob showed 9d 2c Ts; Cy showed 3c 2h Qs
paid
"""

# Nobody saw Cy call the opening bet, and the pot was counted 50 cents short.
SHORT_POT = """
game: five-draw
players: Ann, Bob, Cy
street 1
Ann bet $0.50; Bob called
street 2
Ann passed; Bob discarded 1; Cy discarded 2
Bob bet $0.25; Cy called; Ann folded
showdown
counted $1.65
Bob showed As Ad 7c 7d 2h; Cy showed Ks Kd 9c 4d 3h
paid
"""

# Cy, all-in for 15 cents, has the best high. Ann and Bob tie for low, and Bob has the next high.
QUARTERS = """
game: omaha-eights
players: Ann, Bob, Cy
house: low=ace-to-five
street 1
Ann bet $0.50; Bob called; Cy called $0.10 all-in
street 2
board got 4c 5d 8h
street 3
board got Ks
street 4
board got Qd
showdown
Ann showed Ac 2d Th 9s; Bob showed Ad 2h Qs Jc; Cy showed Kc Kd Jh Js
paid
"""

WRONGLY_PAID = """
game: five-draw
players: Ann, Bob
street 1
Ann bet $0.50; Bob called
showdown
Ann showed As Ad 7c 7d 2h; Bob showed Ah Ac 7s 7h 3h
paid Ann $1.10
"""

TRASH = """
game: pass-the-trash
players: Ann, Bob, Cy
street 1
Ann passed 2c 7d 9h to Bob
street 4
Ann rolled Kc; Bob rolled 5d; Cy rolled 9s
Bob bet $0.25; Ann called
"""
