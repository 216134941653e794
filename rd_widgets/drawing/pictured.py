"""What users can do with anything that has a picture: see it in a notebook, and save it."""

from pathlib import Path

from rd_widgets.common.files import PathLike, write_text


class HasPicture:
    """A subclass draws itself in `_svg`."""

    __slots__ = ()

    def _svg(self, animated: bool) -> str:
        raise NotImplementedError

    def to_svg(self, *, animated: bool = False) -> str:
        """The picture, as the text of an SVG file. A run or a game can be `animated`.

        >>> rd.load_puzzle("first-steps").to_svg()[:4]
        '<svg'
        """
        return self._svg(animated)

    def save_svg(self, path: PathLike, *, animated: bool = False, overwrite: bool = False) -> Path:
        """Write `to_svg` to a file. An existing file stays unless `overwrite`.

        >>> result = rd.load_puzzle("first-steps").run("move A-west; move2 east")
        >>> result.save_svg("run.svg", animated=True).name
        'run.svg'
        """
        return write_text(path, self._svg(animated), overwrite=overwrite)

    def _repr_svg_(self) -> str:
        return self._svg(animated=False)
