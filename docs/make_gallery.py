"""Rebuilds docs/gallery.md and its images from the specs in layouts/."""

import json
import shutil
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image

import boardgen

DOCS = Path(__file__).parent
ROOT = DOCS.parent
JPEG_IMAGE_NAMES = ("lantern-tide", "lantern-cards", "templates", "campaign", "stolen-hour")


def render_page(pdf_path, page_index, width):
    with pypdfium2.PdfDocument(pdf_path) as document:
        return document[page_index].render(scale=width / document[page_index].get_width()).to_pil()


def save_image(image, name):
    """Save `image` and return its file name. Paintings use JPEG, since a palette PNG shows banding."""
    image = image.convert("RGB")
    if name in JPEG_IMAGE_NAMES:
        image.save(DOCS / "img" / f"{name}.jpg", quality=88, subsampling="4:4:4")
        return f"{name}.jpg"
    image.quantize(128, Image.Quantize.FASTOCTREE).save(DOCS / "img" / f"{name}.png", optimize=True)
    return f"{name}.png"


def render_page_strip(pdf_path, pages):
    strip = Image.new("RGB", (len(pages) * 460 + 10, 620), "#C9CDD4")
    for index, page in enumerate(pages):
        strip.paste(render_page(pdf_path, page, 450), (10 + 460 * index, 10))
    return strip


def make_campaign_entry(spec, game, result):
    """Return the entry with a montage of the boards, and save the page strip for the README."""
    with pypdfium2.PdfDocument(result.files[0]) as document:
        start_pages = {bookmark.get_title(): bookmark.get_dest().get_index() for bookmark in document.get_toc()}
    third_mission_page = next(page for title, page in start_pages.items() if title.startswith("Mission 3"))
    save_image(render_page_strip(result.files[0], (0, 1, third_mission_page, start_pages["Your record"])), "campaign")
    boards = [render_page(result.folder / f"missions/{name}/board.pdf", 0, 900) for name in game.missions]
    montage = Image.new("RGB", (3 * 470 + 10, 2 * 370 + 10), "white")
    for index, board in enumerate(boards):
        board.thumbnail((460, 360))
        row, column = divmod(index, 3)
        left = 240 + 470 * column + 235 * row
        montage.paste(board, (left - board.width // 2, 190 + 370 * row - board.height // 2))
    summary = f"{len(boards)} missions"
    return format_entry(
        spec, game, summary, result, f"![The boards of {game.title}](img/{save_image(montage, spec.stem)})"
    )


def format_entry(spec, game, summary, result, image):
    return [
        f"## {game.title}",
        "",
        f"[`{spec.name}`](../layouts/{spec.name}): {summary}, {result.sheets} sheets in all. "
        f"Copy it with `boardgen new game --from {spec.stem}`.",
        "",
        image,
        "",
    ]


def render_kit_strip(result, first_pages, offsets):
    """Render `first_pages`, and the pages at `offsets` from the kit's last single-sided page."""
    last_single_sided = 2 * result.sheets - result.pages - 1
    pages = (*first_pages, *(last_single_sided + offset for offset in offsets))
    return render_page_strip(result.files[0], pages)


def render_card_strip(result):
    """Render the last row of one card sheet beside the first row of another."""
    first, second = (render_page(result.folder / "cards.pdf", page, 700) for page in (0, 8))
    strip = Image.new("RGB", (1400, 310), "white")
    strip.paste(first, (0, -610))
    strip.paste(second, (700, -15))
    return strip


def render_trimmed_cards(spec, directory, pages, height):
    """Render `pages` of the print shop export side by side, cropped to their trim boxes."""
    pdf_path = boardgen.export(spec, "shop", Path(directory, "shop")).folder / "cards.pdf"
    cards = []
    with pypdfium2.PdfDocument(pdf_path) as document:
        for page in (document[number] for number in pages):
            page.set_cropbox(*page.get_trimbox())
            cards.append(page.render(scale=height / max(page.get_size())).to_pil())
    strip = Image.new("RGB", (sum(card.width + 12 for card in cards) + 12, height + 24), "#C9CDD4")
    left = 12
    for card in cards:
        strip.paste(card, (left, (strip.height - card.height) // 2))
        left += card.width + 12
    return strip


def save_template_images(directory):
    shutil.copytree(ROOT / "layouts/lantern-tide/art", Path(directory, "art"))
    creature = {"type": "Lurker", "cost": 3, "text": "**Dive:** take two pearls.", "Speed": 2, "Guile": 5}
    cards = {
        "classic": creature | {"name": "Bottle Eel", "image": "art/bottle-eel.svg"},
        "full-art": creature | {"name": "Sea Angel", "image": "art/sea-angel.svg", "color": "#3F2A80"},
        "cost-and-stats": creature | {"name": "Dozing Clam", "image": "art/dozing-clam.svg", "color": "#7D2848"},
        "split": creature | {"name": "Huffy Puffer", "image": "art/huffy-puffer.svg", "color": "#0C5563"},
        "text-only": {"name": "Slack Water", "type": "Event", "text": "Nobody may dive in this round."},
        "playing-card": {"name": "Swap", "value": 7, "suit": "♥", "text": "Trade two cards.", "color": "red"},
    }
    decks = {name: {"cards": [card], "template": name, "landscape": name == "split"} for name, card in cards.items()}
    spec = Path(directory, "templates.yaml")
    spec.write_text(json.dumps({"decks": decks}), "utf-8")
    save_image(render_trimmed_cards(spec, directory, range(0, 2 * len(cards), 2), 380), "templates")


def save_duplex_images(directory):
    """Save a partly filled sheet for each duplex mode, so that the mirroring is visible."""
    spec = Path(directory, "sample.yaml")
    spec.write_text("decks: {items: [One, Two, Three], events: [Four]}", "utf-8")
    for duplex in ("long-edge", "short-edge", "gutterfold", "none"):
        pdf_path = boardgen.build(spec, directory, duplex=duplex).folder / "cards.pdf"
        page_images = [render_page(pdf_path, page, 170) for page in range(1 + duplex.endswith("edge"))]
        strip = Image.new("RGB", (176 * len(page_images) + 6, page_images[0].height + 12), "#C9CDD4")
        for index, page_image in enumerate(page_images):
            strip.paste(page_image, (6 + 176 * index, 6))
        save_image(strip, f"backs-{duplex}")


def main():
    (DOCS / "img").mkdir(exist_ok=True)
    lines = ["# Gallery", "", "Every spec in `layouts/`, as built. `make gallery` writes this page.", ""]
    with tempfile.TemporaryDirectory() as directory:
        save_duplex_images(directory)
        save_template_images(directory)
        for spec in sorted((ROOT / "layouts").glob("*.yaml")):
            game = boardgen.load(spec)
            result = boardgen.build(game, directory)
            if game.missions:
                lines += make_campaign_entry(spec, game, result)
                continue
            component = "board" if game.nodes else "cards"
            image = save_image(
                render_page(result.folder / f"{component}.pdf", 0, 1400 if game.nodes else 700), spec.stem
            )
            if spec.stem == "museum":
                save_image(render_kit_strip(result, (0, 1), (-1, 3)), "kit")
            if spec.stem == "bank":
                save_image(render_kit_strip(result, (1, 2), (-1, 0)), "mission")
            if spec.stem == "lantern-tide":
                save_image(render_trimmed_cards(spec, directory, (12, 20, 52, 1, 62), 440), "lantern-cards")
            if spec.stem == "drowned-bell":
                save_image(render_page(result.folder / "mat.pdf", 0, 900), "mat")
                save_image(render_card_strip(result), "own-cards")
            size_text = f"{len(game.nodes)} {'floor hexes' if game.map.hex_map else 'nodes'}"
            summary = size_text + ", {:.0f} x {:.0f} mm".format(*result.board_size) if game.nodes else "no map"
            lines += format_entry(spec, game, summary, result, f"![The {component} of {game.title}](img/{image})")
    (DOCS / "gallery.md").write_text("\n".join(lines), "utf-8")


if __name__ == "__main__":
    main()
