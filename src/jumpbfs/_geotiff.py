"""GeoTIFF in and out. rasterio does all of it, and is imported only here, when it is needed."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._backends.layout import MOST_AREA
from ._errors import InputError, printable
from ._optional import require
from ._values import UNREACHABLE

ENDINGS = (".tif", ".tiff")
Place = dict[str, Any]  # where a raster lies on the earth, as keywords of `rasterio.open`


def require_rasterio() -> ModuleType:
    return require("rasterio", "gis", "a GeoTIFF needs rasterio")


@contextmanager
def _using_rasterio() -> Iterator[ModuleType]:
    """A raster that lies nowhere on the earth is nothing to warn of here."""
    rasterio = require_rasterio()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
        yield rasterio


@contextmanager
def _opened(name: str, driver: str = "GTiff") -> Iterator[Any]:
    """By name, for the files beside it. The driver and the full path keep GDAL to local files."""
    with _using_rasterio() as rasterio:
        try:
            with rasterio.open(os.path.abspath(name), driver=driver) as raster:
                yield raster
        except rasterio.errors.RasterioIOError as error:
            cause = printable(str(error.__cause__ or error))
            raise InputError(f"cannot read this raster: {cause}") from None


def read_geotiff(name: str) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """The values, with their scale and offset, and a mask of the cells that have no data."""
    with _opened(name) as raster:
        if raster.count != 1:
            raise InputError(f"expected one band of costs, found {raster.count} bands")
        if raster.height * raster.width > MOST_AREA:
            raise InputError(f"too many cells: {raster.height} x {raster.width} is above 2^30")
        band, scale, offset = raster.read(1, masked=True), raster.scales[0], raster.offsets[0]
    if band.dtype.kind not in "iuf":
        raise InputError(f"expected ints or floats, found {band.dtype}")
    values = band.data if (scale, offset) == (1, 0) else band.data.astype(float) * scale + offset
    return values, np.ma.getmaskarray(band)


def place_of(name: str, esri: dict[str, str]) -> Place:
    """Of a file of costs, given its ESRI header if it has one."""
    if name.lower().endswith(ENDINGS):
        with _opened(name) as raster:
            points, crs = raster.gcps
            if points:
                return {"gcps": points, "crs": crs}
            return {"transform": raster.transform, "crs": raster.crs}
    place = _place_of_esri(esri) if {"cellsize", "dx"} & esri.keys() else {}
    if place and any(os.path.exists(os.path.splitext(name)[0] + end) for end in (".prj", ".PRJ")):
        with _opened(name, "AAIGrid") as raster:
            place["crs"] = raster.crs
    return place


def _place_of_esri(header: dict[str, str]) -> Place:
    """The header is read here, since the grid may have come by a pipe, or in any encoding."""
    try:
        given = {key: float(value) for key, value in header.items()}
        width, height = (given[key if key in given else "cellsize"] for key in ("dx", "dy"))
        west, south = _first_edge(given, "x", width), _first_edge(given, "y", height)
    except (KeyError, ValueError):
        raise InputError("the grid's header needs numbers for its corner and cell size") from None
    north = south + given["nrows"] * height
    return {"transform": require_rasterio().Affine(width, 0, west, 0, -height, north)}


def _first_edge(given: dict[str, float], axis: str, size: float) -> float:
    corner = f"{axis}llcorner"
    return given[corner] if corner in given else given[f"{axis}llcenter"] - size / 2


def geotiff_of(found: NDArray[Any], place: Place) -> bytes:
    """A map as a file, with a band for each layer."""
    bands = found.reshape(-1, *found.shape[-2:])
    form = dict(zip(("count", "height", "width"), bands.shape, strict=True))
    with _using_rasterio() as rasterio, rasterio.MemoryFile() as file:
        with file.open("GTiff", dtype=found.dtype, nodata=UNREACHABLE, **form, **place) as raster:
            raster.write(bands)
        data: bytes = file.read()
    return data
