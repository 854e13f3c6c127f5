"""What a message says, with its emojis and command mentions read as a player reads them."""

import re

from bot.games.cards import BY_CODE, Suit

_NAMED = {code: str(card) for code, card in BY_CODE.items()} | {
    suit.name.lower(): suit.symbol for suit in Suit
}


def plain(text):
    text = text.replace("\u00a0", " ")
    text = re.sub(r"\*\*\[\s(<:\w+:\d+>)\s\]\*\*", r"**\1**", text)
    text = re.sub(r"<:(\w+):\d+>", lambda emoji: _NAMED[emoji[1]], text)
    return re.sub(r"</([\w ]+):\d+>(?:( )`([^`/]+)`)?", r"`/\1\2\3`", text)
