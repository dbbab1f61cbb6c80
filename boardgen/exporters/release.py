"""Builds the release zip: the kit for A4 and Letter, in color and low ink, with a cover and a README."""

import io
import re
import textwrap
import zipfile
from dataclasses import replace
from pathlib import Path

from boardgen.diagnostics import limits
from boardgen.diagnostics.errors import Problem, SpecError, format_list
from boardgen.exporters.job import slugify
from boardgen.graphics.backends.pdf import render_pdf
from boardgen.graphics.backends.png import compute_pixel_size, encode_png, rasterize_pages
from boardgen.i18n.translation import _, ngettext, use_locale
from boardgen.kit.assembly import assemble_kit
from boardgen.kit.pages.cover import draw_poster
from boardgen.kit.pipeline import format_version_label, get_version, validate_paper
from boardgen.kit.plan import KitPlan
from boardgen.model.game import Game
from boardgen.model.print_settings import DEFAULT_MARGIN, PAPER_SIZES

_COVER_DPI = 200
_DRAFT_VERSION = "draft"  # the zip's comment if the spec has no version
_PAPER_KEY_BY_LABEL = {"A4": "a4", "Letter": "letter"}


def get_release_warnings(game: Game) -> list[str]:
    missing_keys = [f"`{key}`" for key in ("version", "author", "license") if not getattr(game.metadata, key)]
    if not missing_keys:
        return []
    return [f"the release has no {format_list(missing_keys, conjunction='or')}; set that in the spec"]


def check_winnable(plan: KitPlan) -> None:
    """Raise SpecError if any mission or setup of `plan` is proved to have no unseen win."""
    problems = [
        Problem.from_location(entry.game.location, f"cannot make a release: {entry.proofs.format_message(difficulty)}")
        for entry in plan.plans_by_directory.values()
        for difficulty, proof in entry.proofs.by_setup.items()
        if entry.game.mission.has_mission_keys and proof.status in ("no way", "always seen")
    ]
    if problems:
        raise SpecError(problems)


def get_backup_name(path: Path, version: str) -> str | None:
    """Return a backup name for the zip at `path`, or None if the zip is unreadable or has `version`."""
    try:
        with zipfile.ZipFile(path) as archive:
            old_version = archive.comment.decode(errors="replace")
    except OSError, zipfile.BadZipFile:
        return None
    if old_version == (version or _DRAFT_VERSION):
        return None
    suffix = re.sub(r"[^\w.]+", "-", old_version[: limits.VERSION_CHARS]).strip("-.") or "earlier"
    return f"{path.stem}-{suffix}.zip"


def build_release_zip(plan: KitPlan) -> bytes:
    game = plan.game
    version_label = format_version_label(plan)
    stem = slugify(game.title) or "game"
    files = {}
    file_descriptions = []
    # A back offset or a narrow margin is specific to the designer's printer, so both are reset.
    portable_settings = replace(
        game.print_settings, back_offset=(0, 0), margin=max(game.print_settings.margin, DEFAULT_MARGIN)
    )
    with use_locale(game):
        for is_low_ink, style in ((False, "colour"), (True, "low-ink")):
            for paper_label, paper_key in _PAPER_KEY_BY_LABEL.items():
                variant_plan = plan.with_print_settings(
                    replace(portable_settings, paper_size=PAPER_SIZES[paper_key], low_ink=is_low_ink)
                )
                validate_paper(variant_plan.game)
                kit = assemble_kit(variant_plan, version_label)
                file_name = f"{stem}-{paper_label}-{style}.pdf"
                files[file_name] = render_pdf(kit.pages, game.title, game.metadata.author)
                template = ngettext("{name}: {count} page", "{name}: {count} pages", len(kit.pages))
                file_descriptions.append(template.format(name=file_name, count=len(kit.pages)))
                if "cover.png" not in files:
                    page = draw_poster(game, kit.cover_image)
                    (image,) = rasterize_pages([(page, compute_pixel_size(page, _COVER_DPI))])
                    files["cover.png"] = encode_png(image, _COVER_DPI)
        files["README.txt"] = _format_readme(game, get_version(plan), file_descriptions)
    return _create_zip(files, game.metadata.version or _DRAFT_VERSION)


def _create_zip(files: dict[str, bytes], version: str) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = version.encode()
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)  # dated 1980, so that the output is reproducible
            entry.external_attr = 0o644 << 16
            entry.create_system = 3
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _format_readme(game: Game, version: str, file_descriptions: list[str]) -> bytes:
    metadata_lines = [
        _("Version: {version}").format(version=version),
        _("Author: {author}").format(author=game.metadata.author) if game.metadata.author else _("Author: not given"),
        _("Licence: {licence}").format(licence=game.metadata.license)
        if game.metadata.license
        else _("Licence: not given"),
    ]
    for mission_game in game.missions.values():
        if mission_game.metadata.license and mission_game.metadata.license != game.metadata.license:
            metadata_lines.append(
                f"{mission_game.title} · " + _("Licence: {licence}").format(licence=mission_game.metadata.license)
            )
    instructions = _(
        "Print one of these files, for your paper, at 100% (actual size). Its first page says which pages "
        "go double-sided. The low-ink files play the same, and suit a black-and-white printer."
    )
    paragraphs = [
        game.title,
        "\n".join(metadata_lines),
        textwrap.fill(" ".join(game.metadata.intro.split()), 78),
        textwrap.fill(instructions, 78),
        "\n".join(f"  {line}" for line in file_descriptions),
        _("Made with boardgen.") + "\n",
    ]
    return "\n\n".join(filter(None, paragraphs)).replace("\n", "\r\n").encode()
