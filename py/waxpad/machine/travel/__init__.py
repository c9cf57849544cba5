"""Stepping forwards and backwards through a run, and looking at any moment of it."""

from waxpad.machine.travel.moment import Moment
from waxpad.machine.travel.timeline import Timeline

__all__ = ["Moment", "Timeline"]
