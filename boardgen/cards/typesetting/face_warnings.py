"""Finds likely design mistakes on a card face: hidden text, low contrast and heavily cropped images."""

from collections.abc import Iterator, Mapping

from boardgen.cards.typesetting.template_faces import TypesetBox, TypesetFace, describe_box, find_background_color
from boardgen.model.colors import compute_contrast
from boardgen.model.images import Bitmap, SourceImage

_MIN_CONTRAST = 1.25
_MIN_VISIBLE_FRACTION = 0.6  # of the image on a card back


def iter_illegible_text_warnings(face: TypesetFace, bitmaps: Mapping[SourceImage, Bitmap]) -> Iterator[str]:
    for index, box in enumerate(face.boxes):
        if not box.block:
            continue
        background_color = find_background_color(face.boxes[: index + 1], box.block.box.center)
        if any(_is_text_covered(upper_box, box, bitmaps) for upper_box in face.boxes[index + 1 :]):
            yield f"{describe_box(box.source)} lies under a later box, which hides it; list it after that one"
        elif background_color and compute_contrast(box.color, background_color) < _MIN_CONTRAST:
            yield f"the text of {describe_box(box.source)} is too like what is under it; change its `color`"


def _is_text_covered(upper_box: TypesetBox, lower_box: TypesetBox, bitmaps: Mapping[SourceImage, Bitmap]) -> bool:
    assert lower_box.block
    if upper_box.panel or upper_box.source.shape != "rectangle" or upper_box.source.opacity < 1:
        return False
    opaque_boxes = [upper_box.box] if upper_box.fill else []
    if upper_box.image and upper_box.image_box and not bitmaps[upper_box.image].alpha_data:
        opaque_boxes.append(upper_box.image_box)
    text_box = lower_box.block.box
    return upper_box.box.union(text_box) == upper_box.box and any(
        opaque_box.union(text_box) == opaque_box for opaque_box in opaque_boxes
    )


def iter_cropped_back_warnings(back: TypesetFace) -> Iterator[str]:
    for box in back.boxes:
        if not box.image or not box.image_box:
            continue
        visible_fraction = box.box.width * box.box.height / (box.image_box.width * box.image_box.height)
        if visible_fraction < _MIN_VISIBLE_FRACTION:
            yield (
                f"'{box.image.file_name}' is of another shape than its back, "
                f"so {1 - visible_fraction:.0%} of it is cut off"
            )
