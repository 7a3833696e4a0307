"""From whatever holds a column of ids or weights to the arrays that the library takes."""

import math
import numbers
import sys
from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._errors import ArgumentError
from ._records import Array

INT32, UINT32, INT64, UINT64, TEXT = range(1, 6)
DTYPES = {INT32: "i4", UINT32: "u4", INT64: "i8", UINT64: "u8"}
TYPES = {dtype: code for code, dtype in DTYPES.items()}
MAX_ID_BYTES = 65535
NUMBERS = (float, np.floating, Decimal, Fraction)  # ids only if they are whole


class Packed(NamedTuple):
    """A gg_array."""

    type: int
    length: int
    values: Any
    offsets: Any

    def integers(self) -> Array:
        return np.frombuffer(self.values, DTYPES[self.type])

    def items(self) -> list[Any]:
        return _core.unpack_text(self.values, self.offsets) if self.type == TEXT else list(self.integers().tolist())


class Coded(NamedTuple):
    """Times, with a Python object for each distinct one only. Making and hashing one takes microseconds."""

    distinct: list[Any]
    codes: Array

    @property
    def length(self) -> int:
        return len(self.codes)

    def items(self) -> list[Any]:
        return [self.distinct[code] for code in self.codes.tolist()]


# Only the first is for the library.
Column: TypeAlias = Packed | Coded | list[Any]


def is_a(value: object, module: str, *classes: str) -> bool:
    """Like isinstance(), for a library that is never imported on our account."""
    library = sys.modules.get(module)
    return library is not None and isinstance(value, tuple(getattr(library, name) for name in classes))


def null_error(name: str, row: int) -> ArgumentError:
    return ArgumentError(f"{name}: row {row} is null; drop or fill such rows")


def refuse_nulls(nulls: Any, name: str) -> None:
    if nulls.any():
        raise null_error(name, int(nulls.argmax()))


def is_null(item: Any) -> bool:
    if item is None or item is np.ma.masked or item is getattr(sys.modules.get("pandas"), "NA", None):
        return True
    return (item != item) is True or (isinstance(item, np.generic) and bool(item != item))


def number_error(name: str, row: int, value: Any) -> ArgumentError:
    if is_null(value):
        return null_error(name, row)
    fault = "may have been rounded" if math.isfinite(value) and value == int(value) else "is not a whole number"
    return ArgumentError(f"{name}: row {row} has the id {value}, which {fault}; give ids as integers or strings")


def exact_below(dtype: Any) -> int:
    return 1 << min(int(np.finfo(dtype).nmant) + 1, 63)


def pack_integers(array: Array) -> Packed:
    code = TYPES.get(f"{array.dtype.kind}{array.dtype.itemsize}", INT32)
    return Packed(code, len(array), np.require(array, DTYPES[code], ["C", "A"]), None)


def pack_floats(array: Array, name: str) -> Packed:
    exact = (np.abs(array) < exact_below(array.dtype)) & (array == np.trunc(array))
    if not exact.all():
        row = int(exact.argmin())
        raise number_error(name, row, array[row])
    return pack_integers(array.astype(np.int64))


def plain_id(item: Any, name: str, row: int) -> Any:
    if isinstance(item, NUMBERS):
        limit = exact_below(np.result_type(item)) if isinstance(item, float | np.floating) else math.inf
        if not math.isfinite(item) or item != int(item) or abs(int(item)) >= limit:
            raise number_error(name, row, item)
        return int(item)
    try:
        hash(item)
    except TypeError:
        if item is not np.ma.masked:
            raise ArgumentError(f"{name}: row {row} is a {type(item).__name__}, but an id must be hashable") from None
    if is_null(item):
        raise null_error(name, row)
    return item


def are_plain(items: list[Any]) -> bool:
    """Whether plain_id() would pass them all unchanged, found with a step in Python only for each distinct one."""
    if any(issubclass(kind, NUMBERS) for kind in set(map(type, items))):
        return False
    try:
        return not any(map(is_null, set(items)))
    except TypeError:
        return False


def pack_objects(items: list[Any], name: str) -> Column:
    packed = _core.pack(items)
    if packed is None and not are_plain(items):
        items = [plain_id(item, name, row) for row, item in enumerate(items)]
        packed = _core.pack(items)
    return items if packed is None else Packed(*packed)


def pack_arrow_text(array: Any) -> Column:
    _, places, data = array.buffers()
    offsets = np.require(np.frombuffer(places, np.int64, len(array) + 1, 8 * array.offset), requirements="A")
    values, sizes = np.frombuffer(data or b"", np.uint8), np.diff(offsets)
    if sizes.min() < 1 or sizes.max() > MAX_ID_BYTES or not values[offsets[0] : offsets[-1]].all():
        return list(array.to_pylist())
    return Packed(TEXT, len(array), values, offsets)


def from_arrow(array: Any, name: str) -> Any:
    arrow = sys.modules["pyarrow"]
    types = arrow.types
    if len(array) == 0:
        return []
    if types.is_dictionary(array.type):
        array = array.cast(arrow.large_string() if types.is_string(array.type.value_type) else array.type.value_type)
    if array.null_count:
        refuse_nulls(np.asarray(array.is_null()), name)
    if types.is_integer(array.type) or types.is_floating(array.type):
        return np.asarray(array)
    if types.is_timestamp(array.type) or types.is_date(array.type) or types.is_duration(array.type):
        coded = (array.combine_chunks() if isinstance(array, arrow.ChunkedArray) else array).dictionary_encode()
        return Coded(coded.dictionary.to_pylist(), np.asarray(coded.indices))
    if str(array.type) not in ("string", "large_string", "string_view"):
        return array.to_pylist()
    array = array.cast(arrow.large_string())
    if isinstance(array, arrow.ChunkedArray):
        array = array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()
    return pack_arrow_text(array)


def from_pandas(column: Any, name: str) -> Any:
    if is_a(column, "pandas", "MultiIndex"):
        refuse_nulls(np.min(column.codes, axis=0) < 0, name)
        return column.tolist()
    array = getattr(column, "array", column)
    if is_a(array, "pandas.arrays", "ArrowExtensionArray"):
        return from_arrow(array.__arrow_array__(), name)
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "iufO":
        return np.asarray(column)
    refuse_nulls(np.asarray(array.isna()), name)
    if is_a(array, "pandas", "Categorical"):
        return from_pandas(array.categories.take(array.codes), name)
    if array.dtype.kind in "mM" or is_a(array, "pandas.arrays", "PeriodArray"):
        codes, distinct = array.factorize()
        return Coded(distinct.tolist(), codes)
    return array.to_numpy(getattr(array.dtype, "numpy_dtype", None)) if array.dtype.kind in "iuf" else array.tolist()


def unwrap(column: Any, name: str) -> Array | Column:
    """Takes a column out of its container, and refuses the nulls that only the container knows of."""
    if not isinstance(column, np.ndarray | list):
        if is_a(column, "pandas", "Series", "Index") or is_a(column, "pandas.api.extensions", "ExtensionArray"):
            column = from_pandas(column, name)
        elif is_a(column, "pyarrow", "Array", "ChunkedArray"):
            column = from_arrow(column, name)
        elif isinstance(column, range):
            column = (
                np.arange(column.start, column.stop, column.step)
                if abs(column.start) + abs(column.stop) < 2**62
                else list(column)
            )
        elif hasattr(column, "__array__"):
            column = np.asarray(column)
        elif isinstance(column, Iterable) and not isinstance(column, str | bytes | Mapping | set | frozenset):
            column = list(column)
        else:
            raise TypeError(f"{name} must be an array or a list, not {type(column).__name__}")
    if not isinstance(column, np.ndarray):
        return column  # type: ignore[no-any-return]
    if column.ndim != 1:
        raise ArgumentError(f"{name} has the shape {column.shape}; give it one dimension")
    if type(column) is not np.ndarray and is_a(column, "numpy.ma", "MaskedArray"):
        refuse_nulls(np.ma.getmaskarray(column), name)
    return np.asarray(column)


def id_column(column: Any, name: str) -> Column:
    items = unwrap(column, name)
    if isinstance(items, Packed | Coded):
        return items
    if isinstance(items, list):
        return pack_objects(items, name)
    if items.dtype.kind in "iu":
        return pack_integers(items)
    if items.dtype.kind == "f":
        return pack_floats(items, name)
    if items.dtype.kind in "mM":
        refuse_nulls(np.isnat(items), name)
        distinct, codes = np.unique(items, return_inverse=True)
        return Coded(list(distinct), codes)
    return pack_objects(items.tolist(), name)


def index_column(column: Any, name: str) -> Packed:
    packed = id_column(column, name)
    if not isinstance(packed, Packed) or packed.type == TEXT:
        raise ArgumentError(f"{name} must be indices, which are integers of at most 64 bits")
    return packed


def weight_column(column: Any, name: str, length: int, each: str) -> NDArray[np.float64]:
    items = unwrap(column, name)
    if not isinstance(items, np.ndarray) or items.dtype.kind not in "biuf":
        items = items.items() if isinstance(items, Packed | Coded) else list(items)
        strange = {kind for kind in set(map(type, items)) if not issubclass(kind, numbers.Real | Decimal | np.bool_)}
        strange |= {np.timedelta64}.intersection(map(type, items))
        if strange:
            row = next(row for row, item in enumerate(items) if type(item) in strange)
            if is_null(items[row]):
                raise null_error(name, row)
            raise ArgumentError(f"{name}: row {row} has {items[row]!r:.80}, which is not a real number")
    if len(items) != length:
        raise ArgumentError(f"{name} has {len(items)} values, but there are {length} {each}; give one for each")
    return np.require(items, np.float64, ["C", "A"])
