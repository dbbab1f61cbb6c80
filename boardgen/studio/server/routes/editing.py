"""The routes that modify the spec. Each response includes the session state, to save a poll."""

from collections.abc import Sequence
from typing import cast

from bottle import request

from boardgen.diagnostics import limits
from boardgen.importers.pipeline import ImportOptions
from boardgen.model.mission import DIFFICULTIES, Difficulty
from boardgen.studio import messages
from boardgen.studio.new_spec import import_drawing_files, make_starter_files
from boardgen.studio.request_body import BadRequest, RequestBody
from boardgen.studio.server.routes.middleware import get_query_parameter
from boardgen.studio.server.session import Session
from boardgen.studio.server.session_state import serialize_session_state


class EditingRoutes:
    def __init__(self, session: Session) -> None:
        self.session = session

    def _make_response(
        self, notes: Sequence[str] = (), created_name: str | None = None, mission_name: str = ""
    ) -> messages.EditResult:
        return {
            "notes": notes,
            "made": created_name,
            "news": serialize_session_state(self.session, mission_name or get_query_parameter("mission")),
        }

    def create_spec(self) -> messages.EditResult:
        self.session.create_spec(make_starter_files(self.session.spec_path, RequestBody(request.json)))
        return self._make_response()

    def import_drawing(self) -> messages.EditResult:
        # A cross-origin form can send neither this content type nor JSON.
        if request.content_type != "application/octet-stream" or request.content_length > limits.FILE_BYTES:
            raise BadRequest("send the drawing's bytes, up to 100 MB")
        options = ImportOptions(get_query_parameter("page") or None, one_way=bool(get_query_parameter("one_way")))
        files, warnings = import_drawing_files(
            self.session.spec_path, get_query_parameter("name"), request.body.read(), options
        )
        self.session.create_spec(files)
        return self._make_response(warnings)

    def apply_edit(self) -> messages.EditResult:
        result = self.session.apply_edit(RequestBody(request.json))
        return self._make_response(result.notes, result.created_name)

    def move_node(self) -> messages.EditResult:
        body = RequestBody(request.json)
        positions = {} if body.get_bool("all") else {body.get_string("node"): body.get_point("at")}
        return self._make_response(
            self.session.move_board_nodes(body.get_string("digest"), positions, get_query_parameter("mission")).notes
        )

    def undo_or_redo(self, direction: str) -> messages.EditResult:
        RequestBody(request.json)  # requires JSON, which a plain form cannot send
        mission_name, notes = self.session.undo_or_redo(is_undo=direction == "undo")
        return self._make_response(notes, mission_name=mission_name)

    def request_advice(self) -> messages.EditResult:
        body = RequestBody(request.json)
        target = cast(Difficulty, body.get_choice("target", DIFFICULTIES)) if body.has_key("target") else None
        self.session.request_advice(body, target)
        return self._make_response()

    def apply_advice(self) -> messages.EditResult:
        return self._make_response(self.session.apply_advice(RequestBody(request.json)))
