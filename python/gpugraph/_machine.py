"""The devices at hand, and the strategies and orderings on offer."""

from . import _core
from ._errors import ArgumentError, DeviceError
from ._records import Device, Ordering, Strategy


def devices() -> list[Device]:
    """The GPUs, which this starts. If the list is empty, device() raises the reason."""
    try:
        count = _core.device_count()
    except DeviceError:
        return []
    return [device(index) for index in range(count)]


def device(index: int = 0) -> Device:
    """One GPU, which this starts. Raises DeviceError with the cause if it cannot be used."""
    return Device(**_core.device({"device": index}))


def strategies(algorithm: str) -> list[Strategy]:
    """The values of `strategy` for a method of Graph, or for "strong_components"."""
    try:
        return [Strategy(**fields) for fields in _core.strategies({"purpose": algorithm})]
    except ArgumentError as error:
        raise ArgumentError(str(error).replace("purpose", "algorithm", 1)) from None


def orderings() -> list[Ordering]:
    """The methods of Graph.reorder()."""
    return [Ordering(**fields) for fields in _core.orderings()]
