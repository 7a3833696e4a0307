"""Exceptions and warnings. Each exception is also the built-in one that fits."""

import errno
import os
import re
import sys
import warnings


class Error(Exception):
    """The base of every failure that gpugraph reports."""


class ArgumentError(Error, ValueError):
    """An argument, an id or a weight is wrong."""


class ClosedError(Error, ValueError):
    """The graph has been closed."""


class FormatError(Error, ValueError):
    """A file is damaged or ambiguous, or its format cannot hold the graph."""


class FileError(Error, OSError):
    """A file or a library could not be opened, read or written."""


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file."""


class LimitError(Error, OverflowError):
    """The graph is past a stated limit."""


class HostMemoryError(Error, MemoryError):
    """The host is out of memory."""


class NoSuchVertexError(Error, KeyError, IndexError, ValueError):
    """An id or an index names no vertex."""

    __str__ = Exception.__str__  # KeyError would quote the message


class DeviceError(Error, RuntimeError):
    """No GPU can be used, or one failed."""


class DeviceMemoryError(DeviceError, MemoryError):
    """The GPU is out of memory."""


class WrongAnswerError(Error, RuntimeError):
    """Result.verify() found a fault."""


class GraphWarning(UserWarning):
    """The work was done, but perhaps not as it was meant."""


class ConvergenceWarning(GraphWarning):
    """An iteration ended before it reached the tolerance."""


KINDS: dict[str, type[Error]] = {
    "argument": ArgumentError,
    "value": ArgumentError,
    "closed": ClosedError,
    "format": FormatError,
    "io": FileError,
    "limit": LimitError,
    "memory": HostMemoryError,
    "no_such_vertex": NoSuchVertexError,
    "device": DeviceError,
    "device_memory": DeviceMemoryError,
    "wrong_answer": WrongAnswerError,
}

# The library's messages name the command's options. Any other becomes its own name with an equals sign.
KEYWORDS = {
    "--bipartite": "bipartite=True",
    "--directed": "directed=True",
    "--undirected": "directed=False",
    "--header": "header=True",
    "--no-header": "header=False",
    "--no-weights": "weights=False",
    "--weighted": "weighted=True",
    "--raw-ids": "raw_ids=True",
    "--to": "format=",
}


def translate_options(message: str) -> str:
    """A sentence that gives the keyword for each option in the message, or nothing."""
    options = dict.fromkeys(re.findall(r"(?<= )--[a-z][a-z-]*", message))
    pairs = [f"{option} is {KEYWORDS.get(option, option[2:].replace('-', '_') + '=')}" for option in options]
    return f"In Python, {' and '.join(pairs)}" if pairs else ""


def file_error(message: str) -> FileError:
    """It has the `errno` whose words are in the message."""
    code = next((code for code in errno.errorcode if f": {os.strerror(code)}; " in f"{message}; "), None)
    error = (MissingFileError if code == errno.ENOENT else FileError)(message)
    error.errno = code
    return error


def error_for(kind: str, raw: bytes) -> Error:
    """The extension calls this for each failure."""
    message = raw.decode(errors="backslashreplace")
    error = file_error(message) if kind == "io" else KINDS.get(kind, Error)(message)
    if note := translate_options(message):
        error.add_note(note)
    return error


def warn(message: str, category: type[Warning] = GraphWarning) -> None:
    """Warns in the name of the nearest caller outside this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    note = translate_options(message)
    warnings.warn(f"{message}. {note}" if note else message, category, stacklevel=level)
