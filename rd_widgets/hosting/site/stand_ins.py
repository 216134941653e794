"""What takes the place of packages that the site does not have."""

from types import ModuleType
from typing import Any, ClassVar

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message


class AbsentPackageError(RiverError, AttributeError):
    """Libraries that look through all modules expect an `AttributeError`."""


class AbsentPackage(ModuleType):
    """It can be imported, and says that it is missing when it is used."""

    def __getattr__(self, name: str) -> Any:
        raise AbsentPackageError(Message("site.absent_package", name=self.__name__))


class _ByteArray(bytes):
    dtype = "uint8"
    flags: ClassVar = {"C_CONTIGUOUS": True}

    @property
    def shape(self) -> tuple[int]:
        return (len(self),)


pillow = AbsentPackage("PIL")

# ipycanvas sends its commands as an array of bytes. numpy would be a quarter of the site.
numpy = AbsentPackage("numpy")
vars(numpy).update(
    {name: name for name in ("uint8", "int64", "float16")},
    ndarray=_ByteArray,
    frombuffer=lambda buffer, dtype: _ByteArray(buffer),
)
