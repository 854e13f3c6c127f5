"""The contrast ratio that the Web Content Accessibility Guidelines define."""

from PIL import ImageColor


def rgb(colour):
    """Of an ink, or of a colour such as "#ffc629"."""
    return ImageColor.getrgb(colour if isinstance(colour, str) else f"#{colour.value}")


def contrast(one, other):
    def luminance(colour):
        linear = [((channel / 255 + 0.055) / 1.055) ** 2.4 for channel in rgb(colour)]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)
