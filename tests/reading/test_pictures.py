"""Boards in pictures."""

import io
import re
import sys

import numpy as np
import pytest
from board_files import drawn, read, saved
from PIL import Image

from jumpbfs import InputError, parse_board

WALLS = np.kron(np.random.default_rng(1).random((12, 12)) < 0.4, np.ones((10, 10), bool))
MAZE = np.uint8(~WALLS * 255)


def as_jpeg(pixels, quality):
    Image.fromarray(pixels).save(data := io.BytesIO(), "jpeg", quality=quality)
    return Image.open(data)


@pytest.mark.parametrize(
    ("pixels", "kind"),
    [
        (np.uint8([[127, 128]]), "bmp"),
        (np.uint8([[0, 255]]), "gif"),
        (np.uint8([[0, 255]]), "tiff"),
        (np.uint16([[0, 255]]), "png"),
        (np.float32([[0, 255]]), "tiff"),
        (np.uint16([[30_000, 40_000]]), "png"),
        (np.uint8([[[0, 0, 255], [255, 255, 0]]]), "png"),
        (np.uint8([[[0, 0, 0, 255], [0, 0, 0, 0]]]), "png"),
    ],
)
def test_a_dark_pixel_is_a_wall(pixels, kind):
    assert read(saved(pixels, kind), f"a.{kind}") == (drawn("#."), [])


def test_a_legend_names_greys():
    data = saved(np.uint8([[0, 90, 200, 255]]), "png")
    assert read(data, "a.png", start=90) == (drawn("#S.."), [])
    assert read(data, "a.png", floor=range(1, 255)) == (drawn("#..#"), [])


def test_without_pillow_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(ImportError, match="pip install"):
        read(b"", "a.png")


@pytest.mark.parametrize("quality", [30, 75, 95])
def test_the_blur_of_jpeg_is_plain(quality):
    assert np.array_equal(parse_board(as_jpeg(MAZE, quality)), WALLS)


@pytest.mark.parametrize("how", [Image.BOX, Image.BILINEAR, Image.BICUBIC, Image.LANCZOS])
def test_the_blur_of_edges_is_plain(how):
    cells = parse_board(Image.fromarray(MAZE).resize((84, 84), how))
    assert np.array_equal(cells[3::7, 3::7], WALLS[::10, ::10])


def with_patch(*colours):
    pixels = np.repeat(MAZE[..., None], 3, axis=2)
    for place, colour in enumerate(colours):
        pixels[40:80, 40 * place : 40 * place + 40] = colour
    return pixels


@pytest.mark.parametrize(
    "picture",
    [
        Image.fromarray(with_patch(205)),
        Image.fromarray(with_patch((255, 0, 0))),
        Image.fromarray(with_patch((0, 99, 0), (255, 0, 0))),
        Image.fromarray(np.maximum(MAZE, 205)),
        as_jpeg(with_patch(205), 90),
        as_jpeg(with_patch(222), 90),
    ],
)
def test_another_ground_is_refused_with_a_legend_that_reads_it(picture):
    with pytest.raises(InputError, match="commonest greys") as caught:
        parse_board(picture)
    floor = eval(re.search(r"floor=(.*) \(--floor", str(caught.value))[1])
    is_floor = np.asarray(picture.convert("L"))[5::10, 5::10] > 240
    assert np.array_equal(parse_board(picture, floor=floor)[5::10, 5::10] == 0, is_floor)


def test_grey_marks_of_one_pixel_are_no_blur():
    pixels = MAZE[::10, ::10].repeat(3, 0)
    pixels[4, 4], pixels[20, 7] = 90, 180
    with pytest.raises(InputError, match="90"):
        parse_board(Image.fromarray(pixels))


def test_a_picture_is_read_the_way_up_that_it_is_shown(api):
    exif = Image.Exif()
    exif[0x0112] = 6  # a quarter turn clockwise
    Image.fromarray(np.uint8([[0, 255, 255]])).save(data := io.BytesIO(), "png", exif=exif)
    assert api.distances(Image.open(data), "step", (1, 0)).tolist() == [[-1], [0], [1]]


def test_what_must_be_saved_anew():
    frames = [Image.fromarray(MAZE), Image.fromarray(~MAZE)]
    frames[0].save(film := io.BytesIO(), "gif", save_all=True, append_images=frames[1:])
    white = saved(np.uint8([[[255, 255, 255, 255], [0, 0, 0, 0]]]), "png")
    for data, cause in (film.getvalue(), "2 frames"), (white, "white on transparent"):
        with pytest.raises(InputError, match=cause):
            read(data, "a.png", floor=255)
