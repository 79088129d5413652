"""Boards in pictures."""

import io
import re
import struct
import sys
import warnings
import zlib
from contextlib import suppress

import numpy as np
import pytest
from board_files import as_stream, drawn, read, read_stream, saved
from PIL import Image, ImageDraw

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


def tiff(*pages, order="<", bits=8, is_compressed=False):
    """Each page is its values and further tags. Pillow cannot write every kind that is needed."""
    data = (b"II" if order == "<" else b"MM") + struct.pack(f"{order}H", 42)
    for values, more in pages:
        pixels = np.array(values, order + {1: "u1", 8: "u1", 16: "u2", 32: "f4"}[bits])
        strip = (np.packbits(pixels, axis=1) if bits == 1 else pixels).tobytes()
        strip = zlib.compress(strip) if is_compressed else strip
        rows, cols = pixels.shape
        tags = {256: cols, 257: rows, 258: bits, 259: 8 if is_compressed else 1, 262: 1}
        tags |= {273: len(data) + 4, 279: len(strip), 339: 3 if bits == 32 else 1, **more}
        data += struct.pack(f"{order}I", len(data) + 4 + len(strip)) + strip
        data += struct.pack(f"{order}H", len(tags))
        data += b"".join(struct.pack(f"{order}HHII", tag, 4, 1, tags[tag]) for tag in sorted(tags))
    return data + bytes(4)


WHITE_IS_ZERO, REDUCED, QUARTER_TURN = {262: 0}, {254: 1}, {274: 6}
THUMBNAIL = [[255]], REDUCED


def read_both_ways(data, **legend):
    cells, said = read(data, "a.tif", **legend)
    assert parse_board(Image.open(io.BytesIO(data)), **legend).tolist() == cells
    assert not said
    return cells


@pytest.mark.parametrize("is_compressed", [False, True])
@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize(("bits", "black"), [(1, 1), (8, 255), (16, 65535), (16, 0xF000)])
def test_a_tiff_in_which_white_is_zero(bits, black, order, is_compressed):
    options = {"order": order, "bits": bits, "is_compressed": is_compressed}
    assert read_both_ways(tiff(([[0, black, black]], WHITE_IS_ZERO), **options)) == drawn(".##")
    turned = tiff(([[0, black, black]], WHITE_IS_ZERO | QUARTER_TURN), **options)
    assert read_both_ways(turned) == drawn(". # #")


@pytest.mark.parametrize(("bits", "black"), [(16, 65535), (32, 255), (32, 65535)])
def test_a_legend_names_the_greys_that_are_shown(bits, black):
    data = tiff(([[0, black]], WHITE_IS_ZERO), bits=bits)
    assert read_both_ways(data, floor=255) == drawn(".#")


def test_small_values_are_all_light_where_white_is_zero():
    assert read_both_ways(tiff(([[200, 200]], WHITE_IS_ZERO), bits=16)) == drawn("..")
    with pytest.raises(InputError, match=r"\[0, 255\]"):
        read(tiff(([[0, 255]], WHITE_IS_ZERO), bits=16), "a.tif")


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ([1, 2, 65535], "one grey"),
        ([0, 65534, 65535], "one grey"),
        ([300, 400], "one grey"),
        ([300, 4000], "commonest greys"),
        ([0, 40_000, 65535], "commonest greys"),
    ],
)
def test_16_bit_values_are_counted_before_they_are_scaled(values, cause):
    data = saved(np.uint16([values]), "png")
    with pytest.raises(InputError, match=cause):
        read(data, "a.png")
    assert read(data, "a.png", walls=values[0] // 256)[0][0][0] == 1


@pytest.mark.parametrize("pixels", [np.uint8([[0, 90, 255]]), np.uint16([[300, 400]])])
def test_a_query_says_where_a_legend_is_given(api, pixels):
    with pytest.raises(InputError, match="parse_board"):
        api.distances(Image.fromarray(pixels), "step", (0, 0))


def test_a_transparent_16_bit_value_is_counted_as_white():
    picture = Image.fromarray(np.uint16([[0, 7, 65535]]))
    picture.info["transparency"] = 7
    assert parse_board(picture).tolist() == drawn("#..")


@pytest.mark.parametrize(("patch", "has_colours"), [((20, 30, 240), True), (205, False)])
def test_a_refusal_says_whether_there_are_colours(patch, has_colours):
    for picture in Image.fromarray(with_patch(patch)), as_jpeg(with_patch(patch), 90):
        with pytest.raises(InputError) as caught:
            parse_board(picture)
        assert ("colours" in str(caught.value)) == has_colours


def test_further_images_in_a_jpeg_are_not_frames():
    more = {"save_all": True, "append_images": [Image.new("L", (4, 4))]}
    Image.fromarray(MAZE).save(data := io.BytesIO(), "mpo", **more)
    assert np.array_equal(read_both_ways(data.getvalue()), WALLS)


@pytest.mark.parametrize("is_compressed", [False, True])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_reduced_copies_in_a_tiff_are_not_frames(place, is_compressed):
    pages = [THUMBNAIL, THUMBNAIL]
    pages.insert(place, ([[0, 255, 255]], QUARTER_TURN))
    assert read_both_ways(tiff(*pages, is_compressed=is_compressed)) == drawn("# . .")
    with pytest.raises(InputError, match="2 frames"):
        read(tiff(*pages, ([[0, 0]], {})), "a.tif")


def test_a_turned_tiff_that_was_opened_by_name(tmp_path):
    (tmp_path / "a.tif").write_bytes(tiff(([[0, 255, 255], [0, 0, 255]], QUARTER_TURN)))
    with Image.open(tmp_path / "a.tif") as picture:
        assert parse_board(picture).tolist() == drawn("## #. ..")


def test_the_callers_image_is_read_as_it_stands_and_left_so():
    picture = Image.open(io.BytesIO(tiff(([[0, 255, 255]], {}), THUMBNAIL)))
    ImageDraw.Draw(picture).point((2, 0), 0)
    assert parse_board(picture).tolist() == drawn("#.#")
    assert (picture.tell(), np.asarray(picture).tolist()) == (0, [[0, 255, 0]])


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
@pytest.mark.parametrize("kind", ["png", "jpeg"])
@pytest.mark.parametrize("exif", [b"garbage!", b"II*", b"II*\0\xff\xff\0\0", b"MM\0*\0\0\0\b\0\t"])
def test_damaged_metadata_is_refused_or_ignored(exif, kind):
    Image.fromarray(MAZE).save(data := io.BytesIO(), kind, exif=b"Exif\0\0" + exif)
    with suppress(InputError):
        assert np.array_equal(read(data.getvalue(), "a.png")[0], WALLS)
    with suppress(InputError):
        assert np.array_equal(parse_board(Image.open(data)), WALLS)


@pytest.mark.parametrize("action", ["ignore", "error"])
@pytest.mark.parametrize("before", [[], [THUMBNAIL]])
@pytest.mark.parametrize("side", [10_000, 100_000])
def test_too_many_pixels_are_refused_before_any_is_decoded(side, before, action):
    data = tiff(*before, ([[0]], {256: side, 257: side}))
    with warnings.catch_warnings(action=action), pytest.raises(InputError, match="too many pixels"):
        read_stream(as_stream(data), "a.tif")


def test_the_limit_on_pixels_may_be_lifted(monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", None)
    assert read(saved(np.uint8([[0, 255]]), "png"), "a.png") == (drawn("#."), [])
