"""The page's requests. This package is the only one that knows JSON and UTF-16.

`protocol.py` says how a request is declared. Its module is imported on first use.
"""

import json
from importlib import import_module
from typing import Any

from waxpad.bridge.protocol import REQUESTS, WithBytes, to_json
from waxpad.bridge.session import Session


class Bridge:
    def __init__(self) -> None:
        self.session = Session()
        self._attachment: bytes | None = None

    def handle(self, method: str, params: str, data: Any = None, document: str = "") -> str:
        """Answers with the `document` and the `value`, or a `failure` if the fault was ours."""
        self._attachment = None
        try:
            import_module(f"{__name__}.{method.partition('.')[0]}")
            handler, arguments = REQUESTS[method], json.loads(params)
            if data is not None:
                arguments["data"] = data if isinstance(data, bytes) else data.to_bytes()
            if handler.__code__.co_varnames[: handler.__code__.co_argcount][:1] == ("document",):
                arguments["document"] = self.session.document(document)
            value = handler(**arguments)
            if isinstance(value, WithBytes):
                value, self._attachment = value.value, value.data
            return to_json({"document": document, "value": value})
        except ConnectionError:  # from an import, which in the page may need a download
            return _failed("a part of the compiler could not be downloaded")
        except Exception as error:  # a bug in one request must not cost the worker
            return _failed(f"{type(error).__name__}: {error}")

    def take_attachment(self) -> bytes | None:
        """The bytes that go with the last answer."""
        attachment, self._attachment = self._attachment, None
        return attachment


def _failed(reason: str) -> str:
    return to_json({"value": None, "failure": reason})
