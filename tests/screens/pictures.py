"""Finding cards in a picture."""

from io import BytesIO

from PIL import Image

from bot.screens.art import sprites


def opened(png):
    return Image.open(BytesIO(png))


def find(picture, card, cut, *, filled=False, lit=False):
    """The centre of a card whose whole print is in view, or None."""
    face = sprites.face(card, cut, filled=filled, lit=lit).pixels
    inset = cut.radius + 4  # clear of the halo and the round corners
    patch = face.crop((inset, inset, face.width - inset - cut.covered, face.height - inset))
    pixels, wanted = picture.tobytes(), patch.tobytes()
    middle = patch.height // 4
    clue = wanted[middle * patch.width : (middle + 1) * patch.width]
    at = -1
    while (at := pixels.find(clue, at + 1)) >= 0:
        left, top = at % picture.width, at // picture.width - middle
        if picture.crop((left, top, left + patch.width, top + patch.height)).tobytes() == wanted:
            return left - inset + face.width // 2, top - inset + face.height // 2
    return None


def in_reading_order(places):
    return None not in places and places == sorted(places, key=lambda place: place[::-1])
