"""Vector operators, loads and stores."""

from collections.abc import Callable
from functools import partial

from waxpad.machine.code import Maker, Site, Step
from waxpad.machine.numerics.vectors import VECTOR, widened
from waxpad.machine.steps.memory import accessing
from waxpad.machine.steps.operands import pure
from waxpad.wasm.ops import OPS


def _operator(site: Site) -> Step:
    return pure(partial(VECTOR[site.name], *site.args))(site)


def _load(site: Site) -> Step:
    name, width = site.name, site.width
    lane = site.args[-1] * width if name.endswith("_lane") else 0
    shapings: dict[str, Callable[..., bytes]] = {
        "splat": lambda read: read * (16 // width),
        "lane": lambda read, vector: vector[:lane] + read + vector[lane + width :],
        "zero": lambda read: read.ljust(16, b"\0"),
        "v128.load": bytes,
    }
    suffix = name.rpartition("_")[2]
    shape = shapings.get(suffix) or partial(widened, bits=int(name[9:-4]), sign=suffix)
    return accessing(site, lambda data, span, *vector: shape(bytes(data[span]), *vector))


def _store(site: Site) -> Step:
    width = site.width
    lane = site.args[-1] * width if site.name.endswith("_lane") else 0

    def access(data: bytearray, span: slice, vector: bytes) -> None:
        data[span] = vector[lane : lane + width]

    return accessing(site, access)


MAKERS: dict[str, Maker] = {
    **dict.fromkeys(VECTOR, _operator),
    **{name: _load for name in OPS if name.startswith("v128.load")},
    **{name: _store for name in OPS if name.startswith("v128.store")},
}
