"""Rasters of costs go in, and a map comes out in the same place."""

from pathlib import Path

import numpy as np
import pytest
from judging import run, run_python

import jumpbfs

rasterio = pytest.importorskip("rasterio")
pytestmark = pytest.mark.usefixtures("folder")

PLACE = {
    "crs": rasterio.CRS.from_epsg(32633),
    "transform": rasterio.Affine(30, 0, 100, 0, -30, 100),
}
COSTS, TOTALS = [[1, np.inf, 4], [3, 2, 2]], [[0, -1, 285], [60, 135, 195]]
HEADER = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 40\ncellsize 30\n"
ESRI = HEADER + "1 -9999 4\n3 2 2\n"
R_COST = ["map", "--pay", "mean", "--rule", "euclidean:4:30", "--from", "0,0", "-o", "out.tif"]


def save(name, values, scale=1, mask=None, **options):
    bands = np.reshape(values, (-1, 2, 3))
    with rasterio.open(name, "w", "GTiff", 3, 2, len(bands), dtype=bands.dtype, **options) as file:
        file.write(bands)
        file.scales = [scale] * len(bands)
        if mask is not None:
            file.write_mask(mask)


@pytest.mark.parametrize(
    ("values", "options"),
    [
        (np.int16([[2, -7, 8], [6, 4, 4]]), {"nodata": -7, "scale": 0.5, "compress": "lzw"}),
        (np.float32([[1, np.nan, 4], [3, 2, 2]]), {"nodata": np.nan}),
        (np.float32([[1, -3.4e38, 4], [3, 2, 2]]), {"nodata": -3.4e38}),
        (np.uint8([[1, 0, 4], [3, 2, 2]]), {"mask": np.isfinite(COSTS)}),
    ],
)
@pytest.mark.parametrize("name", ["a.tif", "no #1!.TIFF"])
def test_the_job_of_r_cost(values, options, name):
    save("saved.tif", values, **options, **PLACE)
    Path("saved.tif").rename(name)
    assert jumpbfs.load_costs(name).tolist() == COSTS
    assert run(*R_COST, "--costs", name) == (0, b"", "")
    with rasterio.open("out.tif") as file:
        assert (file.read(1).tolist(), file.nodata) == (TOTALS, -1)
        assert {"crs": file.crs, "transform": file.transform} == PLACE


@pytest.mark.parametrize(
    "data",
    [
        ESRI.encode(),
        ESRI.upper().replace("\n", "\r\n").encode("utf-16"),
        ESRI.replace("corner 100", "center 115").replace("corner 40", "center 55").encode(),
        ESRI.replace("cellsize 30", "dx 30\ndy 30").encode(),
    ],
)
def test_an_esri_grid_gives_its_place(data):
    assert run(*R_COST, "--costs", "-", given=data) == (0, b"", "")
    with rasterio.open("out.tif") as file:
        assert (file.read(1).tolist(), file.transform) == (TOTALS, PLACE["transform"])


def test_an_esri_grid_gives_the_projection_beside_it():
    Path("a.asc").write_text(ESRI)
    Path("a.prj").write_text(PLACE["crs"].to_wkt(version="WKT1_ESRI"))
    assert run(*R_COST, "--costs", "a.asc")[0] == 0
    with rasterio.open("out.tif") as file:
        assert file.crs.to_epsg() == 32633


@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
def test_a_map_that_lies_nowhere_has_a_band_for_each_layer():
    line = "map --size 2x1x2 --rule step3d --from 0,0,0 -o out.tiff"
    assert run(*line.split()) == (0, b"", "")
    with rasterio.open("out.tiff") as file:
        assert (file.read().tolist(), file.dtypes[0]) == ([[[0, 1]], [[1, 2]]], "int32")


def test_a_bad_raster_is_refused_and_the_old_output_stays():
    save("two.tif", np.ones((2, 2, 3), np.uint8), **PLACE)
    save("negative.tif", np.int16([[1, -7, 4], [3, 2, 2]]), **PLACE)
    Path("cut.tif").write_bytes(Path("negative.tif").read_bytes()[:100])
    Path("text.tif").write_text(ESRI)
    Path("out.tif").write_text("old")
    causes = {
        "two": "2 bands",
        "negative": "--walls=-7",
        "cut": "cannot read",
        "text": "cannot read",
    }
    for name, cause in causes.items():
        status, _, message = run(*R_COST, "--costs", f"{name}.tif")
        assert (status, message.count("\n")) == (2, 1)
        assert cause in message
    assert Path("out.tif").read_text() == "old"


def test_no_data_bars_a_leap_only_under_the_mean():
    line = ["path", "--costs", "-", "--rule", "leap:0,2", "--from", "0,0", "--to", "0,2", "--pay"]
    assert [run(*line, pay, given=ESRI.encode())[0] for pay in ("landing", "mean")] == [0, 1]


def test_rasterio_is_needed_only_for_a_geotiff():
    Path("a.asc").write_text(ESRI)
    Path("a.tif").touch()
    code = """
import sys, jumpbfs
sys.modules["rasterio"] = None
print(jumpbfs.load_costs("a.asc").tolist())
try:
    jumpbfs.load_costs("a.tif")
except ImportError as error:
    print("pip install rasterio" in str(error))
"""
    assert run_python(code)[0] == "[[1.0, inf, 4.0], [3.0, 2.0, 2.0]]\nTrue\n"
