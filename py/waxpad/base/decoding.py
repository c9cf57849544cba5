"""Turns a file's bytes into source text."""

import codecs

from waxpad.base.diagnostics import CompileError, Diagnostic, located_error
from waxpad.base.limits import MAX_SOURCE_BYTES, spell_limit

UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def decode_source(data: str | bytes, limit: int = MAX_SOURCE_BYTES) -> str:
    """UTF-8, or UTF-16 with its mark. Raises CompileError if it is neither, or is too large."""
    if not isinstance(data, str | bytes | bytearray):
        raise TypeError(f"Source is text or bytes, not {type(data).__name__}.")
    encoding = "utf-16" if data[:2] in UTF16_MARKS else "utf-8-sig"
    if len(data) > (2 * limit + 2 if encoding == "utf-16" else limit + len(codecs.BOM_UTF8)):
        raise _too_large(limit)
    try:
        text = data if isinstance(data, str) else data.decode(encoding)
        size = len(text) if text.isascii() else len(text.encode())
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        message = (
            f"This is not Unicode text: the byte 0x{error.object[error.start]:02x} is invalid."
        )
        raise _not_text(before, message) from None
    except UnicodeEncodeError as error:
        message = "This is not Unicode text: here is half of a surrogate pair."
        raise _not_text(error.object[: error.start], message) from None
    if size > limit:
        raise _too_large(limit)
    if "\0" in text[:4]:
        raise _not_text("", "This is not text: it is a binary file, or UTF-16 without its mark.")
    return text


def _not_text(before: str, message: str) -> CompileError:
    hint = "Save the source as UTF-8."
    diagnostic = Diagnostic("error", "not-text", message, len(before), len(before), hint)
    return located_error([diagnostic], before)


def _too_large(limit: int) -> CompileError:
    message = f"The source is larger than {spell_limit(limit)}, which is the limit."
    return CompileError([Diagnostic("error", "too-large", message, 0, 0, line=1, column=1)])
