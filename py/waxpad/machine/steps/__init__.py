"""Makes the step for an instruction: a closure over all that is known before it runs."""

from waxpad.machine.code import Maker, Site, Step
from waxpad.machine.steps import aggregates, calls, control, memory, operands, references, storage

MAKERS: dict[str, Maker] = {
    **operands.MAKERS,
    **control.MAKERS,
    **calls.MAKERS,
    **memory.MAKERS,
    **storage.MAKERS,
    **references.MAKERS,
    **aggregates.MAKERS,
}


def make_step(site: Site) -> Step:
    maker = MAKERS.get(site.name)
    if maker is None:
        # Most programs have no SIMD, and need not wait for it to be imported.
        from waxpad.machine.steps import simd

        maker = simd.MAKERS[site.name]
    return maker(site)
