"""Build SVG files, and specs whose only card shows an image."""

from tests.support.custom_cards import FULL_CARD_BOX, make_template_spec


def make_svg(body, root_attributes='xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20"'):
    return f"<svg {root_attributes}>{body}</svg>"


def write_image_card_spec(write_file, image_data, file_name, **print_keys):
    write_file(image_data, file_name)
    boxes = [{"image": "{image}", "at": FULL_CARD_BOX, "fit": "stretch"}]
    spec = make_template_spec(boxes, {"name": "A", "image": file_name})
    spec["print"] |= print_keys
    return write_file(spec)
