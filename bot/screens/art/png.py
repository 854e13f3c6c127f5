"""Writing a picture as a PNG.

Pillow's writer would be two thirds of a picture's cost. ISA-L compresses five times as fast, and as
small, but Pillow cannot be told to use it.
"""

import struct

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3
_ROWS_AT_ONCE = 100


def indexed_png(pixels: Image.Image, palette: bytes) -> bytes:
    """Encode an image whose bytes are indices into a palette of red, green and blue."""
    return (
        _SIGNATURE
        + _chunk(b"IHDR", struct.pack(">IIBBxxx", *pixels.size, _BITS, _INDEXED))
        + _chunk(b"PLTE", palette)
        + _chunk(b"IDAT", _compressed(pixels))
        + _chunk(b"IEND", b"")
    )


def _compressed(pixels: Image.Image) -> bytes:
    """Compress a few rows at a time, as a copy of them all would be new memory to fault in."""
    (width, height), compressor, parts = pixels.size, isal_zlib.compressobj(), []
    for top in range(0, height, _ROWS_AT_ONCE):
        # Each row begins with the number of its filter. A column of zeros says that it has none.
        rows = pixels.crop((-1, top, width, min(top + _ROWS_AT_ONCE, height)))
        parts.append(compressor.compress(rows.tobytes()))
    return b"".join(parts) + compressor.flush()


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + isal_zlib.crc32(kind + data).to_bytes(4)
