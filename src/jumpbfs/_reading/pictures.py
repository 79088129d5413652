"""Pictures as greys from 0 to 255, and whether those are plainly dark and light."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from .._errors import InputError, advised, printable
from .._types import BoardArray
from .legend import GREYS, Legend
from .translator import Translator

PICTURES = (".png", ".pgm", ".pbm", ".ppm", ".bmp", ".gif", ".jpg", ".jpeg", ".tif", ".tiff")
_BLACK, _WHITE = 48, 215  # Greys between these are blur, or else a third kind of ground.
_NOISE = 24  # Greys that are this close may be the same ground.
_STRAYS = 0.005  # the share of pixels that may fit no pattern
_FEW = 8  # colours
_SUBFILE_TYPE, _PHOTOMETRIC = 254, 262  # TIFF tags
_REDUCED = 1  # a bit of the subfile type
_NOT_PLAIN = "is not plainly dark and light"
_SEVERAL_FRAMES = "the picture has {} frames; save the one that is meant"


def open_picture(stream: BinaryIO) -> Any:
    """A picture whose size is checked, and whose pixels are not yet decoded."""
    try:
        from PIL import Image, TiffImagePlugin
    except ImportError as error:
        remedy = "install it with `pip install pillow`, or with jumpbfs's `plot` extra"
        raise ImportError(f"reading a picture needs Pillow ({error}); {remedy}") from error
    # Pillow's table has 16-bit TIFFs in which white is zero, but only in little-endian order.
    TiffImagePlugin.OPEN_INFO.setdefault((b"MM", 0, (1,), 1, (16,), ()), ("I;16B", "I;16B"))
    with _decoding():
        formats = ("PNG", "PPM", "BMP", "GIF", "JPEG", "TIFF")
        picture = _only_frame(Image.open(stream, formats=formats))
        if picture.width * picture.height > (Image.MAX_IMAGE_PIXELS or np.inf):
            raise Image.DecompressionBombError  # Up to twice its limit, Pillow only warns.
    return picture


@contextmanager
def _decoding() -> Iterator[None]:
    """Pillow meets damage with errors of many kinds. Each becomes an InputError."""
    from PIL import Image, UnidentifiedImageError

    try:
        yield
    except InputError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise InputError(f"too many pixels: the limit is {Image.MAX_IMAGE_PIXELS:,}") from None
    except UnidentifiedImageError:
        raise InputError("not a picture of a kind that is read, or a damaged one") from None
    except Exception as error:
        cause = printable(repr(error))
        raise InputError(f"the picture is damaged, or too large: {cause}") from None


def _only_frame(picture: Any) -> Any:
    """A JPEG's further images, which make it an MPO, and a TIFF's reduced copies do not count."""
    from PIL import Image, ImageSequence

    if not (hasattr(picture, "tag_v2") and (picture.tile or picture.is_animated)):
        if picture.format != "MPO" and getattr(picture, "n_frames", 1) > 1:
            raise InputError(_SEVERAL_FRAMES.format(picture.n_frames))
        return picture
    # A TIFF is opened anew, as a seek in the caller's image would undo any drawing on it. Pillow
    # also scrambles one that has a quarter turn if it was opened by name, and not from a stream.
    twin: Any = Image.open(picture._fp)
    pages: Any = ImageSequence.Iterator(twin)
    frames = [page.tell() for page in pages if not page.tag_v2.get(_SUBFILE_TYPE, 0) & _REDUCED]
    if len(frames := frames or list(range(twin.n_frames))) > 1:
        raise InputError(_SEVERAL_FRAMES.format(len(frames)))
    twin.seek(picture.tell() or frames[0])  # A thumbnail may come first.
    is_decoded = not picture.tile and picture.tell() == twin.tell()
    return picture if is_decoded else twin


def read_picture(picture: Any, translator: Translator) -> BoardArray:
    from PIL import Image, ImageOps

    with _decoding():
        picture = _only_frame(picture)
        upright = ImageOps.exif_transpose(picture)
        if picture.mode[0] in "IF":  # Pillow would clip these, and neither scale nor invert them.
            upright = Image.fromarray(_scaled(np.asarray(upright), picture, translator.legend))
        layer: Any = upright.convert("RGBA")
    shown = Image.alpha_composite(Image.new("RGBA", layer.size, "white"), layer).convert("RGB")
    greys, (least_alpha, most_alpha) = np.asarray(shown.convert("L")), layer.getextrema()[3]
    if least_alpha < most_alpha and greys.min() == 255:
        raise InputError("the picture is white on transparent; save it anew, on a dark ground")
    if not translator.legend.roles and not _is_plain(shown, greys):
        has_colours = (np.asarray(shown) != greys[..., None]).any()
        colours = "has colours, which are read as greys, and " if has_colours else ""
        raise _how_to_read(greys, f"the picture {colours}{_NOT_PLAIN}")
    translator.use(GREYS)
    return translator.array(greys)


def _scaled(stored: NDArray[Any], picture: Any, legend: Legend) -> NDArray[np.uint8]:
    """The values of a picture of more than 8 bits, as greys."""
    if not ((stored >= 0) & (stored < 1 << 16) & (stored % 1 == 0)).all():
        remedy = "read them with load_costs (--costs), or save them as .npy"
        raise InputError(f"the picture holds measurements, not greys; {remedy}")
    values = stored.astype(np.uint16)
    if getattr(picture, "tag_v2", {}).get(_PHOTOMETRIC) == 0:  # White is zero.
        values = (255 if picture.mode == "F" and values.max() <= 255 else 65535) - values
    scale = 256 if values.max() > 255 else 1
    values[stored == picture.info.get("transparency")] = 256 * scale - 1
    # Two or three values that stay apart as greys are judged later, as those of any picture are.
    distinct = np.unique(values)
    if not legend.roles and len(set(distinct // scale)) < len(distinct) <= 3:
        cause = f"two of its values, {np.unique(stored).tolist()}, scale to one grey"
        remedy = "save them as .npy, and say which are floor with floor= (--floor)"
        raise advised(InputError(f"the picture {_NOT_PLAIN}: {cause}"), remedy)
    return (values // scale).astype(np.uint8)


def _is_plain(picture: Any, greys: NDArray[np.uint8]) -> bool:
    colours = len(picture.getcolors(_FEW) or range(_FEW + 1))
    if colours < 4:
        return bool(colours == 1 or (colours == 2 and greys.min() < 128 <= greys.max()))
    red, green, blue = (np.asarray(band, np.int16) for band in picture.split())
    if max(abs(a - b).max() for a, b in ((red, green), (green, blue), (blue, red))) > _BLACK:
        return False
    darkest, lightest = _nearby(np.minimum, greys), _nearby(np.maximum, greys)
    is_edge = (darkest <= _BLACK) & (lightest >= _WHITE)
    is_grey = (greys > _BLACK) & (greys < _WHITE)
    is_flat = lightest - darkest < _NOISE // 3
    if not is_edge.any() or (is_grey & is_flat).any() or (is_grey & ~is_edge).mean() > _STRAYS:
        return False
    # Blur lines every edge, whereas a few flat greys that touch only some are marks.
    if colours <= _FEW and is_grey.sum() < 0.02 * is_edge.sum():
        return False
    flat = greys[is_flat]
    grounds = (side for side in (flat[flat < 128], flat[flat >= 128]) if side.size)
    return all(np.ptp(np.quantile(side, [_STRAYS, 1 - _STRAYS])) <= _NOISE for side in grounds)


def _nearby(pick: np.ufunc, greys: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The least or the greatest grey within two pixels."""
    for _ in range(2):  # down, and then across
        padded = np.pad(greys, ((2, 2), (0, 0)), "edge")
        greys = pick.reduce([padded[shift : shift + len(greys)] for shift in range(5)]).T
    return greys


def _how_to_read(greys: NDArray[np.uint8], cause: str) -> Exception:
    counts = np.bincount(greys.ravel())
    is_blurred, least_count = np.count_nonzero(counts) > _FEW, _STRAYS * greys.size / 4
    commonest, *others = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
    common = [commonest]
    for grey in others:
        stands_out = counts[grey] > least_count and all(abs(grey - g) > _NOISE for g in common)
        common += [grey] if stands_out or not is_blurred else []
    *_, darker, lightest = -1, *sorted(common[:5])
    legend = f"floor={lightest} (--floor {lightest})"
    if is_blurred:
        least = (darker + lightest) // 2 + 1
        legend = f"floor=range({least}, 256) (--floor {least}..255)"
    cause += f": its commonest greys are {', '.join(map(str, common[:5]))}"
    return advised(InputError(cause), f"say which are floor, as with {legend}")
