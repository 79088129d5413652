"""Pictures as greys from 0 to 255, and whether those are plainly dark and light."""

import warnings
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from .._errors import InputError, printable
from .._types import BoardArray
from .legend import GREYS
from .translator import Translator

PICTURES = (".png", ".pgm", ".pbm", ".ppm", ".bmp", ".gif", ".jpg", ".jpeg", ".tif", ".tiff")
_BLACK, _WHITE = 48, 215  # Greys between these are blur, or else a third kind of ground.
_NOISE = 24  # Greys that are this close may be the same ground.
_STRAYS = 0.005  # the share of pixels that may fit no pattern
_FEW = 8  # colours


def open_picture(stream: BinaryIO) -> Any:
    try:
        from PIL import Image, UnidentifiedImageError
    except ImportError as error:
        remedy = "install it with `pip install pillow`, or with jumpbfs's `plot` extra"
        raise ImportError(f"reading a picture needs Pillow ({error}); {remedy}") from error
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            picture = Image.open(stream, formats=("PNG", "PPM", "BMP", "GIF", "JPEG", "TIFF"))
            getattr(picture, "n_frames", 1), picture.load()  # Either may meet damage.
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise InputError(f"too many pixels: the limit is {Image.MAX_IMAGE_PIXELS:,}") from None
    except UnidentifiedImageError:
        raise InputError("not a picture of a kind that is read, or a damaged one") from None
    except Exception as error:  # Pillow's decoders raise errors of many kinds.
        raise InputError(
            f"the picture is damaged, or too large: {printable(repr(error))}"
        ) from None
    return picture


def read_picture(picture: Any, translator: Translator) -> BoardArray:
    from PIL import Image, ImageOps

    if getattr(picture, "n_frames", 1) > 1:
        raise InputError(f"the picture has {picture.n_frames} frames; save the one that is meant")
    picture = ImageOps.exif_transpose(picture)
    if picture.mode[0] in "IF":  # Pillow would clip these, and not scale them.
        values = np.asarray(picture)
        if not ((values >= 0) & (values < 1 << 16) & (values % 1 == 0)).all():
            raise InputError("the picture holds measurements, not greys; save them as .npy")
        greys = values // (256 if values.max() > 255 else 1)
        greys[values == picture.info.get("transparency")] = 255
        picture = Image.fromarray(greys.astype(np.uint8))
    layer = picture.convert("RGBA")
    shown = Image.alpha_composite(Image.new("RGBA", layer.size, "white"), layer).convert("RGB")
    greys, (least_alpha, most_alpha) = np.asarray(shown.convert("L")), layer.getextrema()[3]
    if least_alpha < most_alpha and greys.min() == 255:
        raise InputError("the picture is white on transparent; save it anew, on a dark ground")
    if not translator.legend.roles and not _is_plain(shown, greys):
        raise InputError(_how_to_read(greys))
    translator.use(GREYS)
    return translator.array(greys)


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


def _how_to_read(greys: NDArray[np.uint8]) -> str:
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
    return (
        "the picture is not plainly dark and light: its commonest greys are "
        f"{', '.join(map(str, common[:5]))}; say which are floor, as with {legend}"
    )
