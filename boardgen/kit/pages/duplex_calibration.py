"""Builds a double-sided sheet that measures the offset between a printer's fronts and backs."""

from boardgen.graphics.paragraphs import ACCENT_COLOR, format_spans, stack_blocks, typeset_heading, typeset_paragraph
from boardgen.graphics.shapes import Circle, Drawing, Group, Polyline, Shape, make_label
from boardgen.i18n.translation import N_, _
from boardgen.kit.imposition.pagination import get_text_area
from boardgen.kit.imposition.sheet import Sheet, render_numbered_pages
from boardgen.layout.page.printable_area import get_printable_area
from boardgen.model.colors import DARK
from boardgen.model.print_settings import MAX_BACK_OFFSET, PrintSettings

_RULER_DISTANCE = 24.0  # from the center
_CROSS_ARM_LENGTH = 42.0
_FIRST_STEP_BY_DUPLEX = {
    "long-edge": N_(
        "Print both pages on one sheet at *100%*, double-sided, flipped on the *long edge*. Use the paper "
        "and the tray that you will use for cards."
    ),
    "short-edge": N_(
        "Print both pages on one sheet at *100%*, double-sided, flipped on the *short edge*. Use the paper "
        "and the tray that you will use for cards."
    ),
}
_FRONT_STEPS = (
    N_(
        "Hold the sheet up to a light, with the *back* toward you and its words upright. With thick paper, "
        "prick the four dots on the cross through instead."
    ),
    N_("Read each scale where the cross shows through it."),
)
_BACK_STEPS = (
    N_(
        "Write your two readings in the spec, like {example}. They are the whole correction, whatever the spec has now."
    ),
    N_(
        "To check, print this sheet again from that spec: the four rings should then sit on the small "
        "crosses. They are now moved by {offset}."
    ),
    N_("If the rings miss in different directions, the sheet went in askew, which no offset mends. Use *gutterfold*."),
)


def build_calibration_pages(print_settings: PrintSettings) -> list[Drawing]:
    area = get_text_area(print_settings.sheet)
    printable_area = get_printable_area(print_settings.sheet)
    center = printable_area.center
    corner_offset = complex(printable_area.width / 2 - 14, 0.3 * printable_area.height)
    corners = [
        center + complex(x * corner_offset.real, y * min(corner_offset.imag, _CROSS_ARM_LENGTH))
        for x in (-1, 1)
        for y in (-1, 1)
    ]
    placeholder_values = {
        "example": "print: {back_offset: [1.5, -0.5]}",
        "offset": "[{:g}, {:g}]".format(*print_settings.back_offset),
    }

    def build_side(title: str, steps: tuple[str, ...], first_number: int, marks: list[Shape]) -> Sheet:
        blocks = [typeset_heading(title, area.width, is_major=True)]
        for number, step in enumerate(steps, first_number):
            blocks += typeset_paragraph(format_spans(_(step), **placeholder_values), area.width, f"{number}.")
        return Sheet(title, [Group(stack_blocks(blocks, area.width).shapes, area.top_left), *marks], area, title)

    front_marks: list[Shape] = [
        Polyline([center - direction * _CROSS_ARM_LENGTH, center + direction * _CROSS_ARM_LENGTH], DARK, 0.35)
        for direction in (1, 1j)
    ]
    front_marks += [Circle(center + direction * _RULER_DISTANCE, 0.5, DARK) for direction in (1, 1j, -1, -1j)]
    front_marks += [
        Polyline([position - 4 * direction, position + 4 * direction], DARK, 0.3)
        for position in corners
        for direction in (1, 1j)
    ]
    back_marks: list[Shape] = [
        Circle(position + complex(*print_settings.back_offset), 2.5, None, ACCENT_COLOR, 0.3) for position in corners
    ]
    back_marks += _draw_ruler(center - 1j * _RULER_DISTANCE, 1, "x") + _draw_ruler(center - _RULER_DISTANCE, 1j, "y")
    sheets = [
        build_side(
            _("Calibration: front"), (_FIRST_STEP_BY_DUPLEX[print_settings.duplex], *_FRONT_STEPS), 1, front_marks
        ),
        build_side(_("Calibration: back"), _BACK_STEPS, len(_FRONT_STEPS) + 2, back_marks),
    ]
    return render_numbered_pages(sheets, print_settings.sheet, "boardgen", print_settings.duplex)


def _draw_ruler(center: complex, direction: complex, axis_name: str) -> list[Shape]:
    """Draw a millimeter ruler, on which the front's cross line indicates the required back offset."""
    normal = -1j if direction == 1 else -1
    shapes: list[Shape] = [make_label(center + normal * 13, axis_name, 5, ACCENT_COLOR)]
    for half_mm in range(-2 * MAX_BACK_OFFSET, 2 * MAX_BACK_OFFSET + 1):
        position = center + direction * half_mm / 2
        if half_mm % 10 == 0:
            tick_length = 4.2
        elif half_mm % 2 == 0:
            tick_length = 2.6
        else:
            tick_length = 1.5
        shapes.append(
            Polyline([position - normal * 1.5, position + normal * tick_length], DARK, 0.1 if half_mm % 2 else 0.18)
        )
        if half_mm % 10 == 0:
            shapes.append(make_label(position + normal * 7, str(half_mm // 2).replace("-", "−"), 2.6))
    return shapes
