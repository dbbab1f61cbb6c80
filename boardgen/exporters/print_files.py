"""Exports every component as a PNG file, or as PDF files for a print shop."""

import math
from dataclasses import replace

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import make_spec_error
from boardgen.exporters.job import ExportJob, make_file_stem
from boardgen.graphics.backends.pdf import render_pdf
from boardgen.graphics.backends.png import compute_pixel_size
from boardgen.graphics.shapes import Drawing
from boardgen.i18n.display_names import format_file_title
from boardgen.kit.components.boards import build_print_shop_pages
from boardgen.kit.components.flat_tokens import build_flat_tokens


def export_png(job: ExportJob) -> None:
    bleed = job.plan.game.print_settings.bleed
    opaque_by_path = {f"{path}.png": drawing for path, (drawing, _) in job.boards.items()}
    for path, drawing in opaque_by_path.items():
        pixel_count = math.prod(compute_pixel_size(drawing, job.dpi))
        if pixel_count > limits.EXPORT_PIXELS:
            raise make_spec_error(
                job.plan.game.location,
                f"{path} would be over the limit of {limits.EXPORT_PIXELS // 10**6} megapixels; "
                f"use --dpi {int(job.dpi * math.sqrt(limits.EXPORT_PIXELS / pixel_count)) - 1} or less",
            )
    for directory, deck in job.decks.items():
        for card in deck.cards:
            stem = make_file_stem(card.id, card.name)
            opaque_by_path[f"cards/{directory}/{stem}.png"] = card.face.draw_with_bleed(bleed)
            back_name = directory if len(deck.unique_backs) == 1 else f"{directory}/{stem}"
            opaque_by_path[f"backs/{back_name}.png"] = card.back.draw_with_bleed(bleed)
    transparent_by_path: dict[str, Drawing] = {}
    for index, token in enumerate(build_flat_tokens(job.plan), 1):
        stem = f"tokens/{make_file_stem(f'{index:02}', token.name)}"
        transparent_by_path[f"{stem}.png"] = token.face
        if token.back:
            transparent_by_path[f"{stem}-back.png"] = token.back
    job.total_count = len(opaque_by_path) + len(transparent_by_path)
    for drawing_by_path in (opaque_by_path, transparent_by_path):
        pages = {path: (drawing, compute_pixel_size(drawing, job.dpi)) for path, drawing in drawing_by_path.items()}
        job.add_png_files(pages, job.dpi, transparent=drawing_by_path is transparent_by_path)


def export_shop_pdfs(job: ExportJob) -> None:
    """Add a PDF for each board, and a PDF with a page for each card front and back."""
    game = job.plan.game
    bleed = job.plan.game.print_settings.shop_bleed
    pages_by_stem = {stem: [page] for stem, page in build_print_shop_pages(game, job.boards).items()}
    pages_by_stem["cards"] = []
    for deck in job.decks.values():
        for index, card in enumerate(deck.cards):
            bookmark = deck.name if index == 0 else ""
            pages_by_stem["cards"].append(replace(card.face.draw_with_bleed(bleed), bookmark=bookmark))
            if game.print_settings.duplex != "none":
                pages_by_stem["cards"].append(card.back.draw_with_bleed(bleed))
    for stem, file_pages in pages_by_stem.items():
        if file_pages:
            processed_pages = [job.postprocess(page) for page in file_pages]
            job.files[f"{stem}.pdf"] = render_pdf(processed_pages, format_file_title(game, stem), game.metadata.author)
