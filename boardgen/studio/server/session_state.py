"""Serializes the session's state as JSON for the browser."""

import os
from collections.abc import Sequence

from boardgen.diagnostics.errors import Problem
from boardgen.files.encodings import detect_spec_encoding
from boardgen.studio import messages, new_spec
from boardgen.studio.canvas.json_export import serialize_canvas
from boardgen.studio.server.session import Session
from boardgen.studio.settings import serialize_settings
from boardgen.studio.spec_sources import compute_digest

_MAX_PROBLEMS = 100


def serialize_session_state(
    session: Session, mission_name: str, known_version: int | None = None
) -> messages.SessionState:
    """Return the state, omitting the spec's data if `known_version` is the current version."""
    with session.lock:
        jobs = session.jobs
        mission_name = session.resolve_mission_name(mission_name)
        source = session.sources[mission_name]
        advice = jobs.advice.get(mission_name)
        state: messages.SessionState = {
            "tick": session.sequence_number,
            "version": session.version,
            "file": source.path.name,
            "spec_id": compute_digest(os.fsencode(session.spec_path.absolute())),
            "mission": mission_name,
            "can_undo": bool(session.history.undo_stack),
            "can_redo": bool(session.history.redo_stack),
            "problems": []
            if session.is_blank
            else _serialize_problems(session, _get_visible_problems(session, mission_name)),
            "is_whole": source.is_complete,
            "proof": jobs.proof_by_mission.get(mission_name),
            "advice": advice.data if advice else None,
            "preview": jobs.preview_revision,
            "is_built": jobs.is_built,
            "is_fresh": jobs.is_built and not jobs.problems,
        }
        if known_version != session.version:
            state["spec"] = _serialize_spec(session, mission_name)
        return state


def _serialize_spec(session: Session, mission_name: str) -> messages.Spec:
    if session.is_blank:
        return {"title": "", "choices": new_spec.get_starter_choices(), "missions": [], "settings": [], "sheet": None}
    source = session.sources[mission_name]
    title_by_mission = {
        name: other.parsed.game.title if other.parsed else name for name, other in session.sources.items()
    }
    return {
        "title": title_by_mission[""],
        "choices": None,
        "missions": [
            {"mission": name, "label": f"{number}. {title}"}
            for number, (name, title) in enumerate(title_by_mission.items())
            if name
        ],
        "settings": serialize_settings(session.sources, mission_name),
        "sheet": serialize_canvas(source.parsed, source.transform) if source.parsed and source.has_canvas else None,
    }


def _get_visible_problems(session: Session, mission_name: str) -> Sequence[Problem]:
    """Return the errors, except those of an incomplete map, which the to-do list covers."""
    if errors := [problem for source in session.sources.values() for problem in source.errors]:
        return errors
    is_finished = session.sources[mission_name].is_complete and session.jobs.is_built
    return session.jobs.problems if is_finished else ()


def _serialize_problems(session: Session, problems: Sequence[Problem]) -> list[messages.SpecProblem]:
    """Serialize each problem with the text of its source line."""
    lines_by_file = {
        str(source.path): source.raw.decode(detect_spec_encoding(source.raw), "replace").splitlines()
        for source in session.sources.values()
        if problems
    }
    return [
        {
            "file": os.path.basename(problem.file),
            "line": problem.line,
            "column": problem.column,
            "message": problem.message,
            "source": "".join(lines_by_file.get(problem.file, [])[problem.line - 1 : problem.line])[:200],
        }
        for problem in problems[:_MAX_PROBLEMS]
    ]


def serialize_build_state(session: Session) -> messages.BuildState:
    """Return the problems of the last build, and the preview of the last successful one."""
    with session.lock:
        jobs = session.jobs
        return {
            "revision": jobs.revision,
            "file": session.spec_path.name,
            "problems": _serialize_problems(session, jobs.problems),
            "game": jobs.preview.to_json(jobs.preview_revision) if jobs.preview else None,
        }
