"""The words that the page itself uses: its labels, and each card's spoken name."""

from bot.games.cards import ACE, JACK, JOKER, KING, PACK, QUEEN, Card, Suit
from bot.screens.language import N_, _

_SUITS = {
    Suit.SPADES: N_("spades"),
    Suit.HEARTS: N_("hearts"),
    Suit.CLUBS: N_("clubs"),
    Suit.DIAMONDS: N_("diamonds"),
}
_RANKS = {ACE: N_("ace"), JACK: N_("jack"), QUEEN: N_("queen"), KING: N_("king")}


def connecting() -> str:
    return _("Connecting…")


def words() -> dict[str, str]:
    return {
        "reconnecting": _("Connection lost. Reconnecting…"),
        "reconnected": _("Connected again."),
        "players": _("Players"),
        "table": _("The table"),
        "hand": _("Your hand"),
        "you": _("You"),
        "yourTurn": _("Your turn"),
        "toPlay": _("to play"),
        "away": _("away"),
        "said": _("{name} {did}"),
        "youDid": _("You {did}"),
        "cards": _("Cards: {count}"),
        "total": _("Total"),
        "tabled": _("Points tabled"),
        "hurry": _("Ten seconds left."),
        "span": _("{low} to {high}"),
        "next": _("Next: {cards}"),
        "stock": _("Stock"),
        "discards": _("Discards"),
        "meld": _("Meld {number}"),
        "noMelds": _("No melds yet."),
        "standsFor": _("joker, as {card}"),
        "moved": _("{card}, place {place} of {places}"),
        "laneKeys": _(
            "The arrow keys go through the cards that you can play, and Enter plays one."
        ),
        "meldKeys": _(
            "The arrow keys go through your cards, Space picks one, and Shift with an arrow moves "
            "it. Tab reaches what you can do with them."
        ),
        "sort": _("Sort"),
        "cancel": _("Cancel"),
        "more": _("More"),
        "close": _("Close"),
        "menu": _("Menu"),
        "nextDeal": _("Next deal"),
        "myTable": _("My table"),
        "standings": _("Standings"),
        "player": _("Player"),
        "place": _("Place"),
        "sound": _("Sound"),
        "motion": _("Moving cards"),
        "dark": _("Dark theme"),
        "fourColour": _("Four colours"),
        "autoPlay": _("Auto-play"),
        "autoPlayIs": _("Makes a move that is your only one. Rivals may notice the quick move."),
        "language": _("Language"),
        "discord": _("Discord"),
        "inDiscord": _("Open in Discord"),
        "signedInAs": _("Signed in as {name}"),
        "continueAs": _("Continue as {name}"),
        "signOut": _("Sign out"),
    }


def card_names() -> dict[str, str]:
    """Name each card as a screen reader should say it, by its code."""
    return {card.code: _spoken(card) for card in PACK} | {JOKER.code: _("joker")}


def _spoken(card: Card) -> str:
    rank = _(_RANKS[card.rank]) if card.rank in _RANKS else card.rank
    return _("{rank} of {suit}").format(rank=rank, suit=_(_SUITS[card.suit]))
