"""Tests for source images: SVG, color profiles, raster formats and large photographs."""

import base64
import io
import random
import struct
import warnings
from itertools import product

import numpy as np
import pypdf
import pytest
from PIL import Image, ImageCms, ImageOps

import boardgen
from tests.support.custom_cards import (
    FULL_CARD_BOX,
    collect_errors,
    make_deck_spec,
    make_png,
    make_template_spec,
    render_card_face,
)
from tests.support.input_files import INPUT_DIRECTORY
from tests.support.output_readers import make_color_mask, read_output_json, render_pdf_page
from tests.support.project_files import SQUARE_SPEC
from tests.support.svg_files import make_svg, write_image_card_spec


def encode_image(image, image_format="JPEG", **options):
    buffer = io.BytesIO()
    image.save(buffer, image_format, **options)
    return buffer.getvalue()


def make_noise_image(size, seed=0):
    return Image.fromarray(np.random.default_rng(seed).integers(0, 256, (size[1], size[0], 3), "uint8"))


def get_embedded_image_sizes(file_path):
    """Return the pixel size of each distinct image in the PDF at `file_path`."""
    reader = pypdf.PdfReader(file_path)
    objects = [reader.get_object(number) for number in range(1, reader.trailer["/Size"])]
    images = [
        pdf_object
        for pdf_object in objects
        if isinstance(pdf_object, dict) and pdf_object.get("/ColorSpace") == "/DeviceRGB"
    ]
    return [(image["/Width"], image["/Height"]) for image in images]


def make_cmyk_profile():
    """Return an ICC profile that maps cyan to mid gray, and magenta and yellow to white."""
    ramp = bytes(range(256))
    lightness = [0 if black else 128 if cyan else 255 for cyan, _, _, black in product((0, 1), repeat=4)]
    corners = b"".join(bytes([light, 128, 128]) for light in lightness)
    identity = struct.pack(">9i", 65536, 0, 0, 0, 65536, 0, 0, 0, 65536)
    table = b"mft1" + bytes(4) + bytes([4, 3, 2, 0]) + identity + ramp * 4 + corners + ramp * 3
    header = struct.pack(">I4xI", 144 + len(table), 0x02100000) + b"prtrCMYKLab " + bytes(12) + b"acsp"
    return header.ljust(128, b"\0") + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table


def make_swapped_rgb_profile():
    """Return the sRGB profile with its red and green primaries swapped."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"????").replace(b"gXYZ", b"rXYZ").replace(b"????", b"gXYZ")


@pytest.mark.parametrize(
    "root_attributes",
    [
        'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20"',
        'xmlns="http://www.w3.org/2000/svg" width="40" height="20px"',
        'xmlns="http://www.w3.org/2000/svg" width="4cm" height="20mm" viewBox="0,0,40,20"',
        'width="100%" height="100%" viewBox="0 0 40 20"',
    ],
)
def test_svg_keeps_aspect_ratio_styles_and_sharp_edges(write_file, root_attributes):
    write_file(
        make_svg('<style>.a {fill: #00F}</style><rect class="a" width="20" height="20"/>', root_attributes), "art.svg"
    )
    spec = make_template_spec(
        [{"fill": "#FF0", "at": FULL_CARD_BOX}, {"image": "art.svg", "at": [0, 0, 60, 60], "valign": "top"}]
    )
    image = render_card_face(write_file(spec), pixels_per_mm=10)
    assert make_color_mask(image[2:298, 2:298], "#0000FF").all()
    assert make_color_mask(image[303:], "#FFFF00").all()
    assert make_color_mask(image[:, 303:-1], "#FFFF00").all()


@pytest.mark.slow
def test_svg_works_as_icon_card_back_and_background(build_kit, write_file):
    colors = {"icon": "#00FF00", "back": "#FF00FF", "ground": "#00FFFF"}
    for name, color in colors.items():
        write_file(make_svg(f'<rect width="40" height="20" fill="{color}"/>'), f"{name}.svg")
    spec = SQUARE_SPEC | {
        "nodes": {"A": [10, 5], "B": [30, 5], "C": [30, 15], "D": [10, 15]},
        "background": "ground.svg",
        "icons": {"coin": "icon.svg"},
        "rules": {"play": "arrows"},
        "decks": {"items": {"cards": [{"name": "A", "text": "{coin}"}], "back": "back.svg"}},
    }
    result = build_kit(spec)
    assert make_color_mask(render_pdf_page(result.folder / "board.pdf"), colors["ground"]).mean() > 0.3
    assert make_color_mask(render_pdf_page(result.folder / "cards.pdf", 0), colors["icon"]).sum() > 200
    assert (
        make_color_mask(render_pdf_page(result.folder / "cards.pdf", 1), colors["back"]).sum() > 0.97 * 16 * 63.5 * 88.9
    )
    assert "data:image/png" in (result.folder / "board.svg").read_text("utf-8")


@pytest.mark.parametrize(
    "body",
    [
        '<image href="other.png" width="40" height="20"/>',
        '<image xmlns:l="http://www.w3.org/1999/xlink" l:href="./other.png" width="40" height="20"/>',
        '<use href="other.svg#a"/>',
        '<filter id="f"><feImage href="other.png"/></filter>',
    ],
)
def test_svg_linking_to_external_file_is_error(write_file, body):
    write_file(make_png("#F00"), "other.png")
    [(_, _, message)] = collect_errors(write_image_card_spec(write_file, make_svg(body), "art.svg"))
    assert "nothing outside an SVG is read" in message


@pytest.mark.slow
def test_image_embedded_in_svg_prints_but_cannot_link_to_files(write_file):
    external_path = write_file(make_png("#F00"), "other.png")

    def make_svg_with_image(mime_type, data):
        return make_svg(
            f'<image href="data:{mime_type};base64,{base64.b64encode(data).decode()}" width="40" height="20"/>'
        )

    assert make_color_mask(
        render_card_face(
            write_image_card_spec(write_file, make_svg_with_image("image/png", make_png("#F00")), "art.svg")
        ),
        "#FF0000",
    ).any()
    inner_svg = make_svg(f'<image href="{external_path}" width="40" height="20"/>').encode()
    [(_, _, message)] = collect_errors(
        write_image_card_spec(write_file, make_svg_with_image("image/svg+xml", inner_svg), "art.svg")
    )
    assert "an embedded SVG with a picture of its own" in message


@pytest.mark.parametrize("font", ["", 'font-family="Rare"', "style=\"font-family:'Rare', serif\""])
@pytest.mark.slow
def test_svg_text_prints_and_missing_font_warns(write_file, font):
    spec_path = write_image_card_spec(
        write_file, make_svg(f'<text y="16" font-size="18" fill="#F00" {font}>HH</text>'), "art.svg"
    )
    assert make_color_mask(render_card_face(spec_path), "#FF0000").mean() > 0.05
    assert ["Rare" in warning for warning in boardgen.check(spec_path)] == ([True] if font else [])


@pytest.mark.parametrize(
    ("data", "file_name", "expected_text"),
    [
        ("<svg><rect></svg>", "a.svg", "cannot read 'a.svg' as SVG: mismatched tag: line 1"),
        ("<html/>", "a.svg", "holds no SVG"),
        (make_svg("", ""), "a.svg", "give its <svg> a viewBox"),
        (make_svg("<flowRoot><flowPara>Hi</flowPara></flowRoot>"), "a.svg", "convert it to outlines"),
        (make_svg("<text>東</text>"), "a.svg", "cannot print '東'"),
        (encode_image(make_noise_image((90, 90)), "PNG")[:9000], "a.png", "cannot read 'a.png'"),
        (
            encode_image(make_noise_image((9, 9)), icc_profile=b"nonsense"),
            "a.jpg",
            "colour profile in 'a.jpg' is damaged",
        ),
    ],
    ids=lambda value: value if len(value) < 9 else "",
)
def test_invalid_image_error_points_to_its_table_row(write_file, data, file_name, expected_text):
    write_file(data, file_name)
    write_file(f"name,image\nA,\nB,{file_name}", "items.csv")
    [(file_path, line, message)] = collect_errors(write_file("decks: {items: items.csv}"))
    assert (file_path, line) == ("items.csv", 3)
    assert expected_text in message


@pytest.mark.parametrize("image_format", ["JPEG", "PNG"])
def test_rgb_profile_is_applied(write_file, image_format):
    data = encode_image(Image.new("RGB", (400, 400), "#FF0000"), image_format, icc_profile=make_swapped_rgb_profile())
    assert make_color_mask(
        render_card_face(write_image_card_spec(write_file, data, f"art.{image_format}"))[5:-5, 5:-5], "#00FF00"
    ).all()


def test_cmyk_profile_is_applied_and_missing_profile_warns(write_file):
    cyan = Image.new("CMYK", (400, 400), (255, 0, 0, 0))
    spec_path = write_image_card_spec(write_file, encode_image(cyan, icc_profile=make_cmyk_profile()), "art.jpg")
    assert make_color_mask(render_card_face(spec_path)[5:-5, 5:-5], "#777777", 8).all()
    assert boardgen.check(spec_path) == ()
    [warning] = boardgen.check(write_image_card_spec(write_file, encode_image(cyan), "art.jpg"))
    assert "CMYK with no colour profile" in warning


@pytest.mark.parametrize(("settings", "expected_width"), [({}, 1000), ({"dpi": 200}, 500)])
@pytest.mark.slow
def test_large_photo_is_rotated_by_exif_and_downscaled_to_print_dpi(build_kit, write_file, settings, expected_width):
    photo = Image.new("L", (8000, 6000), 255)
    photo.paste(0, (0, 0, 4000, 6000))
    exif = Image.Exif()
    exif[0x0112] = 6  # the left side is the top
    write_file(encode_image(photo, exif=exif), "photo.jpg")
    spec = make_template_spec([{"image": "photo.jpg", "at": FULL_CARD_BOX, "valign": "top"}]) | {"print": settings}
    assert get_embedded_image_sizes(build_kit(spec).folder / "cards.pdf") == [
        (expected_width, round(expected_width * 4 / 3))
    ]
    assert make_color_mask(render_card_face(write_file(spec))[5:160, 5:-5], "#000000").all()


def test_reused_image_is_embedded_once(build_kit, write_file):
    write_file(encode_image(make_noise_image((1200, 1200)), "PNG"), "art.png")
    cards = [{"name": "A", "image": "art.png", "text": "Word " * count, "count": 3} for count in (0, 20, 60)]
    result = build_kit(make_deck_spec(*cards))
    assert [len(get_embedded_image_sizes(file_path)) for file_path in result.files[:2]] == [1, 1]
    assert read_output_json(result, "cards")["decks"]["items"][0]["image"] == "art.png"


@pytest.mark.slow
def test_board_rasterized_in_strips_has_no_seams(write_file, tmp_path):
    spec_path = write_file(SQUARE_SPEC)
    board = Image.open(boardgen.export(spec_path, "png", tmp_path / "png", dpi=762).folder / "board.png")
    assert board.width * board.height > 4_000_000
    expected = render_pdf_page(boardgen.build(spec_path, tmp_path / "kit").folder / "board.pdf", pixels_per_mm=30)
    rows, columns = np.minimum(expected.shape[:2], board.size[::-1])
    difference_mask = np.abs(np.asarray(board, int)[:rows, :columns] - expected[:rows, :columns]).max(axis=2) > 128
    assert difference_mask.mean() < 0.01


@pytest.mark.parametrize("file_name", ["art.webp", "odd-exif.jpg"])
def test_webp_and_photo_with_mistyped_exif_tag_print(build_kit, write_file, file_name):
    write_file((INPUT_DIRECTORY / "pictures" / file_name).read_bytes(), file_name)
    result = build_kit({"decks": {"a": [{"name": "Pond", "art": file_name}]}})
    assert len(get_embedded_image_sizes(result.folder / "cards.pdf")) == 1


@pytest.mark.parametrize("image_format", ["WEBP", "AVIF", "GIF", "BMP", "TIFF"])
def test_each_raster_format_prints_correct_colors(write_file, image_format):
    data = encode_image(Image.new("RGB", (400, 400), "#FF00FF"), image_format)
    assert make_color_mask(
        render_card_face(write_image_card_spec(write_file, data, f"art.{image_format.lower()}"))[5:-5, 5:-5], "#FF00FF"
    ).all()


@pytest.mark.parametrize("image_format", ["JPEG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_each_exif_orientation_is_applied(write_file, image_format, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    photo = Image.new("RGB", (400, 200), "#FFFFFF")
    photo.paste("#000000", (0, 0, 100, 100))
    data = encode_image(photo, image_format, exif=exif)
    printed_mask = render_card_face(write_image_card_spec(write_file, data, "art.jpg"))[:, :, 0] < 128
    expected_image = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).resize(printed_mask.shape[::-1])
    assert (printed_mask != (np.asarray(expected_image)[:, :, 0] < 128)).mean() < 0.02


@pytest.mark.slow
def test_photo_with_corrupt_exif_prints_if_pillow_opens_it(write_file):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x011A: 72.0, 0x010F: "Camera", 0x8769: {0x9003: "2020:01:01 00:00:00"}})
    rng = random.Random(0)
    for _ in range(40):
        corrupt_exif = bytearray(exif.tobytes())
        for index in rng.sample(range(6, len(corrupt_exif)), 3):
            corrupt_exif[index] = rng.randrange(13)
        data = encode_image(Image.new("RGB", (40, 40), "#FF00FF"), exif=bytes(corrupt_exif))
        spec_path = write_image_card_spec(write_file, data, "art.jpg")
        if can_open_image(data):
            assert make_color_mask(render_card_face(spec_path)[5:-5, 5:-5], "#FF00FF").all()
        else:
            assert "cannot read 'art.jpg'" in collect_errors(spec_path)[0][2]


def can_open_image(data):
    with warnings.catch_warnings(action="ignore"):
        try:
            return bool(Image.open(io.BytesIO(data)))
        except OSError:
            return False
