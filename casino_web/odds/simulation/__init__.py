"""The simulator plays many rounds by a policy. See docs/odds.md; start at `run.Simulator`.

Legend:

    state      All that the rest of a round depends on, such as "16 against a 10, and hitting".
    walk       A game's states, and how one leads to the next. It asks the rules and the policy.
    automaton  A walk as two arrays, `after` and `won`. A state is the index at which its row
               begins, so that the state after a card is `after[state + card]`.
    card       Here, an index among the cards that the game tells apart: mostly its points less
               one at blackjack, where a bonus may ask for suits too, and its value less one at War.
    packed     What a round has won, as one integer with a column of bits for each way in which
               the dealer can end. Hands are paid before she plays, and her result picks a column.
    tenths     Tenths of a bet, in which every result is a whole number.
    lockstep   Thousands of shoes at once. A `row` is the next card of every shoe.

A worked example: the cards 10, 6, 7, 10, 4 at Strip.

    card  state afterwards                 added to the columns (17, 18, 19, 20, 21, bust)
    10    Dealing(10)
    6     Dealing(10, 6)
    7     Dealing(10, 6, dealer 7)
    10    Playing((10, 6), up=7)           nothing: the hole card makes no blackjack
    4     Turning(up=7)                    20 stands: +10, +10, +10, 0, −10, +10

In that same last step the hole card is turned. It makes 17, so the state becomes
End(column=0), and the round has won 10 tenths.
"""
