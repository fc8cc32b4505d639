"""Games that are played on the screen. `protocol.py` says what each one's package provides.

A hand's state is immutable: a move gives a new one. Seats are numbered in order of play.

>>> from games.engine import read_rules
>>> from games.engine.variants.moves import read_move
>>> from games.engine.variants.registry import deal
>>> hand = deal(read_rules("temperature").for_players(2), players=2, seed=7)
>>> [str(move) for move in hand.view(0).moves], hand.view(1).moves
(['draw', 'take', 'call'], ())
>>> hand.play(0, read_move("call")).shown(["Asha", "Ben"]).caller
'Asha'
"""
