"""What tests ask of every engine, though no page does: all its cards, and all its legal moves."""

from itertools import chain

from cardprint.core.cards import ACE, PACK
from cardprint.games.eights import rules as eights
from cardprint.games.hearts import rules as hearts
from cardprint.games.montana import rules as montana
from cardprint.games.peanuts import rules as peanuts
from cardprint.games.peanuts.rules import Act, Move
from cardprint.games.pyramid import rules as pyramid
from cardprint.games.solitaire import rules as solitaire


def all_cards(position):
    """Every card, wherever it lies, in order."""
    match position:
        case montana.Position():
            piles = [position.places, montana.ACES]
        case pyramid.Position():
            piles = [position.places, position.deck, position.gone, [position.drawn]]
        case solitaire.Position():
            up = [card for card in PACK if card.rank <= position.up[card.suit]]
            piles = [up, *chain(*position.columns), position.stock, position.waste]
        case hearts.Position():
            piles = [*position.hands, *(trick.cards for trick in (*position.played, position.trick))]
        case eights.Position():
            piles = [*position.hands, position.stock, position.discards]
        case peanuts.Position():
            piles = [[played.card for played in pile] for pile in position.middle]
            for player in position.players:
                piles += player.peanuts, player.hand, *chain(*player.columns)
    return sorted(filter(None, chain(*piles)))


def legal_moves(rules, position):
    """In a stable order; none once the game is over. In Peanuts, every seat's moves at the next tick."""
    if not isinstance(position, eights.Position | peanuts.Position):
        return rules.legal_moves(position)
    if rules.is_over(position):
        return []
    if isinstance(position, eights.Position):
        moves = rules.view(position, position.turn).plays
        if rules.has_draw(position) and (rules.scored or not moves):
            moves.append(eights.Action.DRAW)
        return moves or [eights.Action.PASS]
    seats = range(len(position.players))
    moves = [move for seat in seats for move in _own_moves(position, seat)]
    if peanuts.everyone_is_stuck(position):
        moves += (Move(position.clock + 1, seat, Act.STUCK) for seat in seats)
    return moves


def _own_moves(position, seat):
    player, time = position.players[seat], position.clock + 1
    covered = {card for column in player.columns for card in column.shown[:-1]}
    for card in player.free_cards:
        for place in peanuts.columns_for(card, player.layout):
            yield Move(time, seat, Act.COLUMN, card, place)
        if card in covered:
            continue
        if card.rank == ACE:
            yield Move(time, seat, Act.MIDDLE, card)
        for place, pile in enumerate(position.middle):
            if (card.suit, card.rank) == (pile[0].card.suit, len(pile) + 1):
                yield Move(time, seat, Act.MIDDLE, card, place)
            elif peanuts.was_beaten(player, card, pile, time):
                yield Move(time, seat, Act.LOSE_RACE, card, place)
    if player.hand:
        yield Move(time, seat, Act.TURN)
    if not player.peanuts:
        yield Move(time, seat, Act.CALL)
