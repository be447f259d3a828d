"""The solver values a blackjack hand exactly. See docs/odds.md; start at `hand.hand_odds`.

Legend, for the names and arrays in this package:

    points    What a card counts, from 1 for an ace to 10. Its index in an array is points − 1.
    shoe      Ten counts of unseen cards, by points. `shoes` has a row for each of many.
    set       Some cards that a hand has drawn, in no order. It is an index into `CardSets`.
    kind      All the sets that score alike. The rules are asked once for each kind.
    ways      For each set, the number of orders in which it can be drawn.
    results   How the dealer can end: 17 to 21, perhaps blackjack, any higher total that the rules
              pay apart, and last a plain bust.
    finishes  The chance of each of those results.
    stake     One bet on a hand: the player's, or the house's, which is `free` and cannot lose.
    spare     The bets that the player has left, for doubles and splits that are not free.
    sort      All the hands of a split that have the same stake, and the same suit if that matters.
    gone      The sets that have left a shoe before the dealer draws. Each has an answer of its own.
    halves    Sets cut in two, by low and high cards, so that those which share a half share work.
    goes_on   The chance that the peek finds no blackjack. Chances and values are multiplied by
              it until the last step, where dividing by it makes them "given no blackjack".

A worked example: 10,6 against a 10, when the unseen cards are a 5, a 7 and three tens.

    1. `tree_from` lists the sets that 16 can draw without busting. This shoe can supply two:
       no card, and the 5.
    2. `Dealer.returns` plays her hand from the shoe that each set leaves. With no card drawn she
       has 17 one time in five, 20 three times, and busts once. After the 5 she has 17 or 20.
    3. `solve` values standing on each set: 1/5 − 4/5 = −0.6 on 16, and +1 on 21.
    4. It values hitting from the highest total down. From 16, one card in five leads to the set
       that is worth +1, and the others bust: 1/5 − 4/5 = −0.6. Surrender, at −0.5, is best.
"""
