"""Runs the stages of a build in order, from a Game to the files of its kit."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import astuple, replace

from boardgen.cards.guard_decks.builder import build_guard_decks
from boardgen.cards.guard_decks.campaign_decks import build_campaign_decks
from boardgen.cards.typesetting.custom_cards import typeset_custom_cards
from boardgen.design.lint.game_warnings import lint_game
from boardgen.diagnostics.errors import Problem, SpecError, make_spec_error
from boardgen.graphics.backends.pdf import render_pdf
from boardgen.graphics.backends.pdf_content import ContentWriter
from boardgen.graphics.shapes import Drawing
from boardgen.i18n.custom_texts import translate_game_texts
from boardgen.i18n.display_names import format_file_title
from boardgen.i18n.missing_translations import format_untranslated_warnings
from boardgen.i18n.translation import _, record_messages, use_locale
from boardgen.kit.assembly import Kit, assemble_kit, make_postprocessor
from boardgen.kit.components.card_selection import select_cards
from boardgen.kit.components.decks import draw_decks
from boardgen.kit.imposition.card_sheets import compute_card_grid, impose_cards
from boardgen.kit.imposition.hex_sheets import can_fit_hex
from boardgen.kit.imposition.sheet import render_numbered_pages
from boardgen.kit.json_export import make_board_json, make_cards_json
from boardgen.kit.pages.contents import KIT_STEM
from boardgen.kit.plan import KitPlan
from boardgen.layout.map_layout import lay_out_map
from boardgen.layout.page.printable_area import get_printable_area
from boardgen.model.game import Game
from boardgen.model.guard_cards import Decks
from boardgen.model.mission import Mission
from boardgen.model.print_settings import (
    MIN_GUARD_CARD_SIZE,
    MIN_PRINTABLE_SIZE,
    PAPER_SIZES,
    format_paper_name,
    format_pdf_name,
)
from boardgen.solver.proof import prove_all_setups
from boardgen.spec.serialization import format_rules_line


def validate_paper(game: Game, are_cards_on_sheets: bool = True) -> None:
    """Raise SpecError if the printable area is too small for the pages, cards or hexes of `game`."""
    print_settings = game.print_settings
    printable_area = get_printable_area(print_settings.sheet)
    paper_label = f"{format_paper_name(print_settings.paper_size)} paper"
    if printable_area.width < MIN_PRINTABLE_SIZE[0] or printable_area.height < MIN_PRINTABLE_SIZE[1]:
        min_size_text = "{} x {} mm".format(*MIN_PRINTABLE_SIZE)
        raise make_spec_error(
            game.print_location, f"the margin leaves under {min_size_text} of {paper_label}; use a smaller one"
        )
    _validate_card_sizes(game, paper_label, are_cards_on_sheets)
    if game.map.hex_map and not can_fit_hex(game.map.hex_map.size, print_settings.sheet):
        raise make_spec_error(
            game.print_location, f"a hex of {game.map.hex_map.size:g} mm does not fit {paper_label}; use a smaller one"
        )


def _validate_card_sizes(game: Game, paper_label: str, are_on_sheets: bool) -> None:
    print_settings = game.print_settings
    styles = [deck.style for deck in game.custom.printed_decks]
    location_by_size = {style.size_override: style.location or game.location for style in styles if style.size_override}
    has_generated_cards = bool(game.map.patrols or game.custom.automa)
    if has_generated_cards or not all(style.size_override for style in styles):
        location_by_size[print_settings.card_size] = game.print_location
    if has_generated_cards and any(
        side < minimum for side, minimum in zip(print_settings.card_size, MIN_GUARD_CARD_SIZE)
    ):
        minimum = "{} x {} mm".format(*MIN_GUARD_CARD_SIZE)
        suggestion = "give a smaller `card` to each deck of your own instead"
        raise make_spec_error(
            game.print_location, f"the cards that boardgen makes must be at least {minimum}; {suggestion}"
        )
    for card_size, location in location_by_size.items():
        if are_on_sheets and not compute_card_grid(print_settings, card_size).card_boxes:
            suggestion = "use a smaller card, or less bleed" if print_settings.bleed else "use a smaller card"
            size_text = "{:g} x {:g} mm".format(*card_size)
            raise make_spec_error(
                location,
                f"a card of {size_text} does not fit {paper_label} with duplex {print_settings.duplex}; {suggestion}",
            )


def plan_kit(game: Game, are_cards_on_sheets: bool = True) -> KitPlan:
    with use_locale(game):
        game = translate_game_texts(game)
    plan = _plan_single_game(game, None, are_cards_on_sheets)
    return _plan_missions(plan, are_cards_on_sheets) if game.missions else plan


def plan_and_check_kit(game: Game) -> KitPlan:
    """Return the plan, with warnings about missing translations, which only rendering can detect."""
    if not game.locale.custom_catalog:
        return plan_kit(game)
    with record_messages() as used_messages:
        plan = plan_kit(game)
        render_kit_files(plan)
    return replace(plan, warnings=plan.warnings + format_untranslated_warnings(game.locale, used_messages))


def _plan_missions(plan: KitPlan, are_cards_on_sheets: bool) -> KitPlan:
    """Add a plan for each mission. If any mission is invalid, raise one SpecError with all problems."""
    campaign = plan.game
    shared_decks, decks_by_mission = build_campaign_decks(campaign)
    plan_by_mission = {}
    problems: list[Problem] = []
    warnings = list(plan.warnings)
    for name, game in campaign.missions.items():
        # Command-line options override the campaign's print settings after its missions are loaded.
        print_settings = replace(
            campaign.print_settings, node_size=game.print_settings.node_size, board_size=game.print_settings.board_size
        )
        game = replace(game, print_settings=print_settings, locale=campaign.locale)
        try:
            plan_by_mission[name] = _plan_single_game(game, decks_by_mission[name], are_cards_on_sheets)
        except SpecError as error:
            problems += error.problems
            continue
        for warning in (candidate for candidate in plan_by_mission[name].warnings if candidate not in plan.warnings):
            warnings.append(warning if warning.startswith(game.location.file) else f"{game.location.file}: {warning}")
    if problems:
        raise SpecError(problems)
    return replace(plan, decks=shared_decks, missions=plan_by_mission, warnings=tuple(warnings))


def _plan_single_game(game: Game, campaign_decks: Decks | None, are_cards_on_sheets: bool) -> KitPlan:
    validate_paper(game, are_cards_on_sheets)
    mission, selection_warnings = _resolve_setups(game.mission)
    proofs = prove_all_setups(mission)
    game = replace(game, mission=mission)
    with use_locale(game):
        map_layout = lay_out_map(game) if game.nodes else None
        arena_layout = lay_out_map(game.arena) if game.arena else None
        decks = build_guard_decks(game) if campaign_decks is None else campaign_decks
        custom_cards = typeset_custom_cards(game, len(decks.get("reference", ())))
    board_warnings = map_layout.board.warnings if map_layout else ()
    warnings = [*board_warnings, *custom_cards.warnings, *lint_game(game, decks)]
    for difficulty, proof in proofs.by_setup.items():
        if proof.is_warning:
            warnings.append(proofs.format_message(difficulty))
        if difficulty == "normal":  # the warnings about other set-ups follow those about the normal one
            warnings += selection_warnings
    return KitPlan(game, proofs, map_layout, arena_layout, decks, custom_cards, tuple(warnings))


def _resolve_setups(mission: Mission) -> tuple[Mission, list[str]]:
    if mission.settings.auto_setups:
        from boardgen.simulation.setup_selection import resolve_auto_setups  # few builds need the simulation

        return resolve_auto_setups(mission)
    return mission, []


def _render_json_files(plan: KitPlan) -> dict[str, bytes]:
    files = {}
    if plan.map:
        files["board.json"] = make_board_json(plan.map)
    files["cards.json"] = make_cards_json(plan)
    for name, mission_plan in plan.missions.items():
        files |= {f"missions/{name}/{file_name}": data for file_name, data in _render_json_files(mission_plan).items()}
    return files


def get_version(plan: KitPlan, json_files: dict[str, bytes] | None = None) -> str:
    """Return the spec's version, or else a content hash that distinguishes the pages of two drafts."""
    if plan.game.metadata.version:
        return plan.game.metadata.version
    game = plan.game
    automa = game.custom.automa
    messages = game.locale.custom_catalog.messages if game.locale.custom_catalog else {}
    # Only values are hashed, so the fingerprint does not depend on the names of classes or fields.
    hashed_values = [
        [format_rules_line(entry.rules) for entry in (game, *game.missions.values())],
        [astuple(setup) for entry in plan.plans_by_directory.values() for setup in entry.game.mission.settings.setups],
        astuple(automa.queue) if automa and automa.queue else None,
        [[*table.items()] for table in (game.custom.chapters, game.custom.tokens, game.locale.nouns, messages)],
    ]
    content = b"".join((json_files or _render_json_files(plan)).values()) + json.dumps(hashed_values).encode()
    with use_locale(game):
        return _("draft-{id}").format(id=hashlib.sha256(content).hexdigest()[:5])


def format_version_label(plan: KitPlan, json_files: dict[str, bytes] | None = None) -> str:
    """Return the version text for the page footer."""
    with use_locale(plan.game):
        return _("version {version}").format(version=get_version(plan, json_files))


def render_kit_files(plan: KitPlan) -> tuple[dict[str, bytes], Kit]:
    game = plan.game
    json_files = _render_json_files(plan)
    with use_locale(game):
        kit = assemble_kit(plan.with_print_settings(game.print_settings), format_version_label(plan, json_files))
        content_writer = ContentWriter()
        pages_by_paper = {paper: [*covers, *kit.pages[len(covers) :]] for paper, covers in kit.covers_by_paper.items()}
        files = _render_paper_variants(
            KIT_STEM, pages_by_paper or {"": kit.pages}, game.title, game.metadata.author, content_writer
        )
        for name, page in kit.print_shop_pages.items():
            files[f"{name}.pdf"] = render_pdf(
                [page], format_file_title(game, name), game.metadata.author, content_writer
            )
        for name, board in kit.boards.items():
            from boardgen.graphics.backends.svg import render_svg

            files[f"{name}.svg"] = render_svg(board, game.title)
        if kit.card_pages:
            files |= _render_cards(game, kit.card_pages, content_writer)
        for name, pages in kit.hex_pages.items():
            if pages:
                files[f"{name}.pdf"] = render_pdf(
                    pages, format_file_title(game, name), game.metadata.author, content_writer
                )
    return files | json_files, kit


def _render_paper_variants(
    stem: str, pages_by_paper: Mapping[str, list[Drawing]], title: str, author: str, content_writer: ContentWriter
) -> dict[str, bytes]:
    """Render a PDF for each paper, and the first again as `stem`.pdf. The key "" keeps the page size."""
    files: dict[str, bytes] = {}
    for paper, pages in pages_by_paper.items():
        data = render_pdf(pages, title, author, content_writer, PAPER_SIZES.get(paper))
        files.setdefault(f"{stem}.pdf", data)
        if paper:
            files[format_pdf_name(stem, paper)] = data
    return files


def _render_cards(game: Game, pages: list[Drawing], content_writer: ContentWriter) -> dict[str, bytes]:
    pages_by_paper = dict.fromkeys(game.print_settings.copy_paper_names or ("",), pages)
    return _render_paper_variants(
        "cards", pages_by_paper, format_file_title(game, "cards"), game.metadata.author, content_writer
    )


def render_reprint(plan: KitPlan, names: Sequence[str]) -> tuple[dict[str, bytes], int]:
    """Return the PDF files of the cards and decks in `names`, and the page count of each file."""
    game = plan.game
    print_settings = game.print_settings
    with use_locale(game):
        decks = select_cards(draw_decks(plan.with_print_settings(print_settings)), names, game.location)
        sheets = render_numbered_pages(
            impose_cards(decks, print_settings), print_settings.sheet, game.title, format_version_label(plan)
        )
        pages = list(map(make_postprocessor(game), sheets))
        files = _render_cards(game, pages, ContentWriter())
    return files, len(pages)
