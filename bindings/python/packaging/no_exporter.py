"""Takes the place of the extension `_exporter` in the wheel for Windows, so that the package can be imported."""

from niso.errors import NotSupportedError


class Exporter:
    __slots__ = ()

    def __new__(cls, *arguments: object) -> "Exporter":
        raise NotSupportedError(f"on Windows, Python has only niso.raw, and so no {cls.__name__}")
