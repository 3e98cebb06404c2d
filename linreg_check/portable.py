"""Tables and functions' arguments, in forms that are the same on every machine."""

import hashlib
from typing import Any

import numpy as np


def pack(value: Any) -> Any:
    """As JSON's types. Raises TypeError for what `unpack` could not rebuild."""
    import pandas as pd

    match value:
        case pd.DataFrame():
            return {"frame": [[pack(name), pack(column)] for name, column in value.items()]}
        case pd.Series():
            return {"series": pack([value.to_numpy(), value.index.to_numpy(), value.name])}
        case np.ndarray():
            return {"objects" if value.dtype == object else "array": pack(value.tolist())}
        case np.generic():
            return pack(value.item())
        case tuple():
            return {"tuple": pack(list(value))}
        case dict():
            return {"dict": pack(list(value.items()))}
        case list():
            return [pack(item) for item in value]
        case None | str() | int() | float():
            return value
    raise TypeError(f"a {type(value).__name__} cannot be written into a notebook")


def unpack(packed: Any) -> Any:
    import pandas as pd

    if isinstance(packed, list):
        return [unpack(item) for item in packed]
    if not isinstance(packed, dict):
        return packed
    builders: dict[str, Any] = {
        "frame": lambda columns: pd.DataFrame(dict(columns)),
        "series": lambda parts: pd.Series(parts[0], parts[1], name=parts[2]),
        "objects": lambda items: np.array(items, dtype=object),
        "array": np.array,
        "tuple": tuple,
        "dict": dict,
    }
    ((kind, parts),) = packed.items()
    return builders[kind](unpack(parts))


def digest(value: Any) -> str:
    """Floats count to seven digits, so that a machine's last digit does not."""
    return hashlib.sha256(_as_bytes(value)).hexdigest()[:10]


def _as_bytes(value: Any) -> bytes:
    if hasattr(value, "columns"):
        value = {name: column.to_numpy() for name, column in value.items()}
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple):
        return b"[" + b",".join(map(_as_bytes, value)) + b"]"
    array = np.asarray(value)
    if array.dtype.kind in "fiub":
        with np.errstate(over="ignore"):
            return np.nan_to_num(array.astype("<f4") + np.float32(0), nan=-1e30).tobytes()
    if array.dtype.kind == "M":
        array = array.astype("datetime64[s]")
    items = [getattr(item, "__name__", item) for item in array.ravel().tolist()]
    return "\0".join(map(str, items)).encode(errors="replace")
