"""Writing a picture as a PNG.

Pillow's writer would be two thirds of a picture's cost. ISA-L compresses five times as fast, and as
small, but Pillow cannot be told to use it.
"""

import struct

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3


def indexed_png(pixels: Image.Image, palette: bytes) -> bytes:
    """Encode an image whose bytes are indices into a palette of red, green and blue."""
    # Each row begins with the number of its filter. The column of zeros says that there is none.
    rows = pixels.crop((-1, 0, *pixels.size)).tobytes()
    return (
        _SIGNATURE
        + _chunk(b"IHDR", struct.pack(">IIBBxxx", *pixels.size, _BITS, _INDEXED))
        + _chunk(b"PLTE", palette)
        + _chunk(b"IDAT", isal_zlib.compress(rows))
        + _chunk(b"IEND", b"")
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + isal_zlib.crc32(kind + data).to_bytes(4)
