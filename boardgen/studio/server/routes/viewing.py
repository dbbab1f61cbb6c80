"""The read-only routes: session state, board and page previews, kit downloads, and test games."""

import io
from urllib.parse import quote

from bottle import request, response

from boardgen.kit.pages.contents import KIT_STEM
from boardgen.model.print_settings import format_pdf_name
from boardgen.report.page.messages import HeatLayer
from boardgen.studio import messages
from boardgen.studio.preview.board_preview import BoardPreview
from boardgen.studio.preview.interactive_game import explain_unplayable, replay_moves
from boardgen.studio.preview.kit_preview import KitPreview
from boardgen.studio.request_body import RequestBody
from boardgen.studio.server.routes.middleware import get_query_parameter, make_http_error
from boardgen.studio.server.session import Session
from boardgen.studio.server.session_state import serialize_build_state, serialize_session_state

_LONG_POLL_TIMEOUT_SECONDS = 20
_THUMBNAIL_WIDTHS = {"cards": 380, "sheets": 660}  # twice the displayed size, for high-DPI screens
_LARGE_IMAGE_WIDTH = 1800


class ViewingRoutes:
    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def preview(self) -> KitPreview:
        if not self.session.jobs.preview:
            raise make_http_error(404, "the spec has not built yet")
        return self.session.jobs.preview

    @property
    def requested_board(self) -> BoardPreview:
        board = self.preview.get_board(get_query_parameter("mission"))
        if not board:
            raise make_http_error(404, "no such mission")
        return board

    def poll_session_state(self) -> messages.SessionState:
        """Long-poll until the session's sequence number differs from the `known` parameter."""
        session = self.session
        known_sequence = request.query.get("known", 0, type=int)
        with session.lock:
            session.lock.wait_for(lambda: session.sources)
            session.wait_until(lambda: session.sequence_number != known_sequence, _LONG_POLL_TIMEOUT_SECONDS)
            return serialize_session_state(
                session, get_query_parameter("mission"), request.query.get("version", 0, type=int)
            )

    def poll_build_state(self) -> messages.BuildState:
        """Long-poll until the build revision differs from the `known` parameter."""
        session = self.session
        known_revision = request.query.get("known", 0, type=int)
        with session.lock:
            session.wait_until(lambda: session.jobs.revision not in (0, known_revision), _LONG_POLL_TIMEOUT_SECONDS)
            return serialize_build_state(session)

    def get_board_svg(self) -> bytes:
        response.content_type = "image/svg+xml"
        return self.requested_board.svg

    def get_image(self, kind: str, index: int) -> bytes:
        preview = self.preview
        if not 0 <= index < preview.image_count_by_kind[kind]:
            raise make_http_error(404, "no such picture")
        response.content_type = "image/png"
        with self.session.render_lock:
            image = preview.render_image(
                kind, index, _LARGE_IMAGE_WIDTH if "large" in request.query else _THUMBNAIL_WIDTHS[kind]
            )
        buffer = io.BytesIO()
        image.save(buffer, "PNG", compress_level=1)
        return buffer.getvalue()

    def get_visible_nodes(self) -> messages.VisibleNodes:
        node = get_query_parameter("node")
        preview = self.requested_board
        if node not in preview.game.nodes:
            raise make_http_error(404, "no such node")
        return {"seen": list(preview.find_visible_nodes(node))}

    def get_routes(self) -> messages.RouteSteps:
        color_name = get_query_parameter("color")
        preview = self.requested_board
        if color_name not in preview.game.map.patrols_by_color:
            raise make_http_error(404, "no such colour")
        return {"routes": preview.serialize_routes(color_name)}

    def get_heat_map(self) -> HeatLayer:
        preview = self.requested_board
        if not preview.game.map.patrols:
            raise make_http_error(404, "this game has no guards")
        return preview.coverage_layer

    def download_kit(self, kind: str) -> bytes:
        preview = self.session.wait_for_preview()
        name = self.session.spec_path.stem
        pdf_name = f"{KIT_STEM}.pdf"
        if paper := get_query_parameter("paper"):
            if paper not in preview.papers:
                raise make_http_error(404, "the kit has no copy for that paper")
            name = f"{name}-{paper}"
            pdf_name = format_pdf_name(KIT_STEM, paper)
        with self.session.render_lock:
            data = preview.build_zip(name) if kind == "zip" else preview.files[pdf_name]
        response.content_type = f"application/{kind}"
        response.set_header("Content-Disposition", f"attachment; filename*=UTF-8''{quote(name)}.{kind}")
        return data

    def play_game(self) -> messages.GameState:
        body = RequestBody(request.json)
        board = self.session.wait_for_preview().get_board(get_query_parameter("mission"))
        if not board:
            raise make_http_error(404, "no such mission")
        if not board.levels:
            raise make_http_error(409, explain_unplayable(board.game))
        if body.get_string("digest") != board.digest:
            raise make_http_error(409, "the mission has changed since this game began")
        play_mode = body.get_choice("rules", board.levels) if body.has_key("rules") else next(iter(board.levels))
        replayed_game = replay_moves(board.game, board.plan.proofs, board.levels[play_mode], body)
        return {**replayed_game, "ways": list(board.levels)}
