"""Cards as people type them: any case, either order, symbols, emoji, English or Hindi."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import groupby, product
from typing import Literal

from bot.games.cards import ACE, HIGH_ACE, KING, PACK, Card, Suit, card_at
from bot.games.game import Refusal

MAX_TYPED = 200


@dataclass
class Unreadable(Refusal):
    text: str


@dataclass
class Ambiguous(Refusal):
    """The text could mean any of these cards."""

    text: str
    cards: tuple[Card, ...]


class TooLong(Refusal):
    pass


_SUIT_WORDS = {
    Suit.SPADES: "s ♠ ♤ spade spades hukum hukam हुकुम हुकम हुक्म",
    Suit.HEARTS: "h ♥ ♡ ❤ heart hearts paan pan badam badaam पान बादाम बदाम",
    Suit.CLUBS: "c ♣ ♧ club clubs chidi chiri chidiya चिड़ी चिडी चिड़िया",
    Suit.DIAMONDS: "d ♦ ♢ diamond diamonds eent eet ईंट ईट इंट",
}
_RANK_WORDS = {
    1: "a ace ikka ekka इक्का",
    2: "2 two deuce dukki दुक्की",
    3: "3 three tikki तिक्की",
    4: "4 four chauka चौका",
    5: "5 five panja पंजा",
    6: "6 six chhakka छक्का",
    7: "7 seven satti satta सत्ती सत्ता",
    8: "8 eight attha अट्ठा",
    9: "9 nine nahla नहला",
    10: "10 t ten dahla दहला",
    11: "j jack knave gulam ghulam गुलाम ग़ुलाम",
    12: "q queen begum begam rani बेगम रानी",
    13: "k king badshah raja बादशाह राजा",
}


@dataclass(frozen=True)
class _Word:
    kind: Literal["suit", "rank", "dash"]
    value: int = 0


def _plain(text: str) -> str:
    """Lower case, with ASCII digits and none of the invisible marks that keyboards add."""
    return "".join(
        str(unicodedata.decimal(letter, letter))
        for letter in unicodedata.normalize("NFKC", text.replace("🔟", "10")).casefold()
        if unicodedata.category(letter) != "Cf" and letter not in "\ufe0e\ufe0f\u20e3"
    )


_WORDS = {
    **{_plain(w): _Word("suit", suit) for suit, ws in _SUIT_WORDS.items() for w in ws.split()},
    **{_plain(w): _Word("rank", rank) for rank, ws in _RANK_WORDS.items() for w in ws.split()},
    **dict.fromkeys(("-", "–", "—", "to", "से"), _Word("dash")),
}
_WORD = re.compile("|".join(map(re.escape, sorted(_WORDS, key=len, reverse=True))))
# Hindi's fillers stand between spaces: a vowel sign is no word character, and का ends इक्का.
_FILLER = re.compile(
    r"""[\s,;:.+&/_'"`*()\[\]]|of|\b(?:the|and|ka|ki|aur)\b|(?<!\S)(?:का|की|और)(?!\S)"""
)
# "queens" is a plural, not the queen of spades.
_PLURAL = re.compile(r"\b(ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king)e?s\b")
_LONE_ONE = re.compile(r"(?<!\d)1(?!\d)")


def read_card(text: str) -> Card:
    """The one card that `text` names. Raises Unreadable, Ambiguous or TooLong."""
    cards = read_cards(text)
    if len(cards) > 1:
        raise Ambiguous(text, cards)
    return cards[0]


def read_cards(text: str) -> tuple[Card, ...]:
    """A list such as `4s 5s 6s`, `4,5,6 of spades`, `4-6S` or `Q H S D`, in the order typed."""
    if len(text) > MAX_TYPED:
        raise TooLong
    plain = _PLURAL.sub(r"\1", _plain(text))
    if _LONE_ONE.search(plain):
        # An ace, or a ten that lost its nought?
        readings = (_read(text, _LONE_ONE.sub(rank, plain)) for rank in ("a", "10"))
        raise Ambiguous(text, tuple(dict.fromkeys(card for cards in readings for card in cards)))
    return _read(text, plain)


def _read(text: str, plain: str) -> tuple[Card, ...]:
    chunks = _FILLER.sub(" ", plain).split()
    if not chunks or any(_WORD.sub("", chunk) for chunk in chunks):
        raise Unreadable(text)
    phrases = [[_WORDS[word] for word in _WORD.findall(chunk)] for chunk in chunks]
    if not all({word.kind for word in phrase} == {"rank", "suit"} for phrase in phrases):
        # Not every chunk stands alone, so ranks and suits are shared between them.
        phrases = [[word for phrase in phrases for word in phrase]]
    return tuple(card for phrase in phrases for card in _cards(text, phrase))


def _cards(text: str, words: list[_Word]) -> list[Card]:
    meant = [word for word in words if word.kind != "dash"]
    groups = [list(group) for _, group in groupby(meant, key=lambda word: word.kind)]
    if len(groups) == 1 and len(meant) == 1:
        half = meant[0]
        raise Ambiguous(text, tuple(c for c in PACK if getattr(c, half.kind) == half.value))
    if not groups or len(groups) % 2:
        raise Unreadable(text)

    cards: list[Card] = []
    for first, second in zip(groups[::2], groups[1::2], strict=True):
        suits, ranks = (first, second) if first[0].kind == "suit" else (second, first)
        if len(suits) > 1 and len(ranks) > 1:
            raise Unreadable(text)
        cards += (card_at(Suit(suit.value), rank.value) for suit, rank in product(suits, ranks))
    is_range = len(words) - len(meant) == 1 and len(cards) == 2 and cards[0].suit == cards[1].suit
    return _between(*cards) if is_range else cards


def _between(first: Card, last: Card) -> list[Card]:
    low, high = sorted((first.rank, last.rank))
    if low == ACE and high > (KING + 1) // 2:
        low, high = high, HIGH_ACE
    return [card_at(first.suit, height) for height in range(low, high + 1)]
