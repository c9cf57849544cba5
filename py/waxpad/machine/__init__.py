"""The stepping interpreter. `waxpad.machine.travel` adds going back and looking inside."""

from waxpad.machine.errors import CallError, LinkError, Position, Trap
from waxpad.machine.instance import Instance, Run, instantiate

__all__ = ["CallError", "Instance", "LinkError", "Position", "Run", "Trap", "instantiate"]
