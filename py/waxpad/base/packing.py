"""Bytes as a link holds them."""

import zlib
from binascii import b2a_base64


def packed(data: bytes) -> str:
    """Raw DEFLATE, then base64url with no padding."""
    digits = b2a_base64(zlib.compress(data, 9, wbits=-zlib.MAX_WBITS), newline=False).decode()
    return digits.replace("+", "-").replace("/", "_").rstrip("=")
