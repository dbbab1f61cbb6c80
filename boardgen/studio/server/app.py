"""Builds the Bottle application and its route table. No URL maps directly to a file path."""

from typing import Any

import bottle

from boardgen.studio.server.routes.authentication import require_token
from boardgen.studio.server.routes.editing import EditingRoutes
from boardgen.studio.server.routes.middleware import add_security_headers, convert_exceptions, reject_cross_origin
from boardgen.studio.server.routes.static_files import serve_asset, serve_icon
from boardgen.studio.server.routes.viewing import ViewingRoutes
from boardgen.studio.server.session import Session


def make_app(session: Session, port: int, token: str) -> Any:
    app = bottle.Bottle()
    app.add_hook("before_request", lambda: reject_cross_origin(port))
    app.add_hook("before_request", lambda: require_token(token, port))
    app.add_hook("after_request", add_security_headers)
    app.install(convert_exceptions)
    app.route(["/", "/page/<name:path>"], callback=serve_asset)
    app.route("/icons/<name>.svg", callback=serve_icon)

    viewing = ViewingRoutes(session)
    app.route("/news", callback=viewing.poll_session_state)
    app.route("/state", callback=viewing.poll_build_state)
    app.route("/board.svg", callback=viewing.get_board_svg)
    app.route("/<kind:re:cards|sheets>/<index:int>.png", callback=viewing.get_image)
    app.route("/sight", callback=viewing.get_visible_nodes)
    app.route("/routes", callback=viewing.get_routes)
    app.route("/heat", callback=viewing.get_heat_map)
    app.route("/kit.<kind:re:zip|pdf>", callback=viewing.download_kit)
    app.route("/play", "POST", callback=viewing.play_game)

    editing = EditingRoutes(session)
    app.route("/start", "POST", callback=editing.create_spec)
    app.route("/import", "POST", callback=editing.import_drawing)
    app.route("/edit", "POST", callback=editing.apply_edit)
    app.route("/move", "POST", callback=editing.move_node)
    app.route("/<direction:re:undo|redo>", "POST", callback=editing.undo_or_redo)
    app.route("/advise", "POST", callback=editing.request_advice)
    app.route("/apply", "POST", callback=editing.apply_advice)
    return app
