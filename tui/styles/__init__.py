"""The style sheets, and the light and the dark theme. A sheet is parsed when its screen is first shown."""

from pathlib import Path, PurePath


def sheets(*names: str) -> list[str | PurePath]:
    return [Path(__file__).with_name(f"{name}.tcss") for name in names]
