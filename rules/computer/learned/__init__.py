"""The networks and tables that `python -m training` has made. They are part of the package, like its code."""

import lzma
from importlib.resources import files


def read(name: str) -> bytes:
    return lzma.decompress(files(__name__).joinpath(f"{name}.xz").read_bytes())
