"""`waxpad link`: an address that opens a file in the playground."""

import base64
import zlib
from argparse import Namespace
from urllib.parse import quote

from waxpad.api import emit
from waxpad.base.limits import MAX_SOURCE_BYTES
from waxpad.cli.compiler import Compiler
from waxpad.cli.files import as_bytes, read_input
from waxpad.cli.status import OK, REJECTED, Failure


def main(options: Namespace) -> int:
    path, *arguments = options.operands
    if any("," in argument for argument in arguments):
        raise Failure("a link cannot hold an argument with a comma: separate them with spaces")
    compiler = Compiler(options)
    source = read_input(path, options.language)
    # Text is not checked: a link is also the way to ask about an error.
    if source.language == "wasm":
        language, text = "wat", emit(compiler.compile(source).snapshot, "wat")
    else:
        language, text = source.language, compiler.text_of(source)
    data = as_bytes(text)
    if len(data) > MAX_SOURCE_BYTES:
        limit = f"{MAX_SOURCE_BYTES >> 20} MB"
        raise Failure(f"the text of {source.name} is over a link's limit of {limit}", REJECTED)
    packed = zlib.compress(data, 9, wbits=-zlib.MAX_WBITS)
    keys = {
        "code": base64.urlsafe_b64encode(packed).decode().rstrip("="),
        "dir": "" if language == "wax" else language,
        "call": _escaped(options.call or ""),
        "args": ",".join(map(_escaped, arguments)),
        "defines": ",".join(
            f"{_escaped(n)}={_escaped(v)}" for n, v in dict(options.define).items()
        ),
    }
    fragment = "&".join(f"{key}={value}" for key, value in keys.items() if value)
    print(f"{options.base.partition('#')[0]}#{fragment}")
    return OK


def _escaped(value: str) -> str:
    """A last full stop is escaped too, or it would be taken for the end of a sentence."""
    escaped = quote(value, safe="", errors="replace")
    return f"{escaped[:-1]}%2E" if escaped.endswith(".") else escaped
