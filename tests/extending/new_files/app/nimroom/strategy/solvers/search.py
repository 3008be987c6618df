"""Plain search, which is enough for the small games that the tests add."""

from functools import cache

from nimroom.strategy.solver import Solver


class Search(Solver):
    def loses(self, state):
        return _loses(self.rules, state)


@cache
def _loses(rules, state):
    if not rules.has_move(state):
        return rules.stuck_player_loses
    return not any(_loses(rules, rules.apply(state, move)) for move in rules.moves(state))


def solver(rules, state, watch):
    return Search(rules)
