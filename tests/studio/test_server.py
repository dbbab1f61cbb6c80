"""Tests for the studio server: request validation, file writes, stale results and shutdown."""

import io
import os
import random
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pypdf
import pytest

import boardgen
from boardgen.studio.server.http_server import serve_studio
from tests.support.map_generators import generate_map_spec
from tests.support.project_files import BANK_PATH, MUSEUM_PATH, ROOT
from tests.support.studio_driver import poll_build_state, poll_session_state, post_json, send_request

pytestmark = pytest.mark.slow
STUDIO_COMMAND = [sys.executable, "-m", "boardgen", "studio", "--no-browser"]


@pytest.fixture
def spec_path(write_file):
    return write_file(MUSEUM_PATH.read_text(), "museum.yaml")


@pytest.fixture
def studio_url(serve_spec, spec_path):
    return serve_spec(spec_path, jobs=[])


def set_title(url, title):
    return post_json(url, "/edit", edit="change-setting", id="title", value=title)


def test_foreign_origins_invalid_requests_and_unknown_paths_are_rejected(serve_spec, spec_path):
    studio_url = serve_spec(spec_path, jobs=["build"])
    text = spec_path.read_text()
    move = {"digest": poll_build_state(studio_url)["game"]["digest"], "node": "M", "at": [100, 50]}
    post_paths = ["/move", "/edit", "/undo", "/redo", "/start", "/import", "/advise", "/apply", "/play"]
    requests = [["/state"], ["/news"], ["/kit.pdf"], *([path, move] for path in post_paths)]
    foreign_headers = [{"Host": "example.test"}, {"Origin": "http://example.test"}, {"Origin": "null"}]
    for headers in (*foreign_headers, {"Sec_Fetch_Site": "cross-site"}, {"Sec_Fetch_Site": "same-site"}):
        assert {send_request(studio_url, *request, **headers)[0] for request in requests} == {403}
    assert {send_request(studio_url, path, move, Content_Type="text/plain")[0] for path in post_paths} == {400}
    assert send_request(studio_url, "/move", move | {"at": [1e999, 0]})[0] == 400
    assert post_json(studio_url, "/edit", edit="change-setting", id="background", value="x.png")[0] == 400
    assert post_json(studio_url, "/start", **{"from": "nodes"})[0] == 409
    unknown_paths = ["/museum.yaml", "/page/../session.py", "/page/..%2Fsession.py", "/cards/-1.png", "/sight?node=x"]
    assert {send_request(studio_url, path)[0] for path in unknown_paths} == {404}
    assert spec_path.read_text() == text
    assert send_request(studio_url, "/move", move, Origin=studio_url.partition("/?")[0])[0] == 200
    assert send_request(studio_url, "/move", move)[0] == 409
    assert os.listdir(spec_path.parent) == [spec_path.name]


def test_move_all_assigns_position_to_every_node(serve_spec, write_file):
    spec_path = write_file("# mine\npaths: [[A, B], [B, C], [C, A], [C, D]]\npatrols: auto\n")
    url = serve_spec(spec_path, jobs=["build"])
    game = poll_build_state(url)["game"]
    assert (game["unplaced"], send_request(url, "/move", {"digest": game["digest"], "all": True})[0]) == (4, 200)
    updated_game = poll_build_state(url, 1)["game"]
    assert (updated_game["unplaced"], updated_game["links"], updated_game["proposal"]) == (
        0,
        game["links"],
        game["proposal"],
    )


def test_download_right_after_save_contains_saved_game(serve_spec, write_file):
    large_spec = generate_map_spec("grid", 80, 1)
    spec_path = write_file(large_spec | {"title": "Before"})
    url = serve_spec(spec_path, jobs=["build"])
    poll_build_state(url)
    write_file(large_spec | {"title": "Second"})
    assert pypdf.PdfReader(io.BytesIO(send_request(url, "/kit.pdf")[1])).metadata.title == "Second"
    set_title(url, "Third")
    kit = zipfile.ZipFile(io.BytesIO(send_request(url, "/kit.zip")[1]))
    assert b"Third" in kit.read("spec/board.svg")
    write_file("paths: [")
    assert send_request(url, "/kit.pdf")[0] == 409


def test_edit_never_overwrites_external_change(studio_url, spec_path):
    stale_version = poll_session_state(studio_url)["version"]
    spec_path.write_text(external_text := spec_path.read_text() + "# a note\n")
    edit = {"version": stale_version, "edit": "change-setting", "id": "title", "value": "Mine"}
    assert (send_request(studio_url, "/edit", edit)[0], spec_path.read_text()) == (409, external_text)
    assert set_title(studio_url, "Mine")[0] == 200
    spec_path.write_text(spec_path.read_text() + "# another\n")
    assert post_json(studio_url, "/undo")[0] == 200
    assert spec_path.read_text() == external_text + "# another\n"


def test_edit_invalidates_proof_and_advice(serve_spec, write_file):
    spec_path = write_file(BANK_PATH.read_text())
    url = serve_spec(spec_path, jobs=["proof", "advice"])
    assert "34 rounds" in poll_session_state(url, lambda state: state["proof"])["proof"]["words"]
    _, response = post_json(url, "/edit", edit="change-setting", id="mission.rounds", value=30)
    assert (response["news"]["proof"] or {}).get("standing") != "unseen win"
    assert "the limit is 30" in poll_session_state(url, lambda state: state["proof"])["proof"]["words"]
    post_json(url, "/advise")
    assert poll_session_state(url, lambda state: "changes" in state["advice"])["advice"]["changes"]
    assert set_title(url, "Other")[1]["news"]["advice"] is None
    assert post_json(url, "/apply", number=0)[0] == 409


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot be asked to end there")
def test_studio_command_starts_with_invalid_spec_and_stops_cleanly(write_file):
    command = [*STUDIO_COMMAND, write_file("paths: ["), "--port"]
    with subprocess.Popen([*command, "0"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[4]
            state = poll_build_state(url)
            second_process = subprocess.run([*command, str(urlsplit(url).port)], capture_output=True, text=True)
        finally:
            server.terminate()
            _, stderr = server.communicate(timeout=30)
    assert (url[:17], state["game"], state["problems"][0]["line"]) == ("http://127.0.0.1:", None, 1)
    assert (server.returncode, stderr) == (0, "")
    assert (second_process.returncode, "pick another" in second_process.stderr) == (1, True)


def test_killed_studio_keeps_edits_and_leaves_no_worker(spec_path):
    with subprocess.Popen([*STUDIO_COMMAND, spec_path, "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().split()[4]
            poll_build_state(url)
            assert set_title(url, "Kept")[0] == 200
        finally:
            server.kill()
            server.communicate(timeout=60)  # the workers also hold this pipe open until they exit
    assert boardgen.load(spec_path).title == "Kept"


def test_mistyped_spec_name_raises_error_with_suggestion(spec_path):
    with (
        pytest.raises(boardgen.SpecError, match=r"did you mean .*museum\.yaml"),
        serve_studio(spec_path.with_suffix("")),
    ):
        pass


def test_examples_can_be_started_in_sequence_and_each_builds(serve_spec, tmp_path):
    url = serve_spec(tmp_path / "new.yaml", jobs=["build"])
    for example in ("stolen-hour", "lantern-tide", "drowned-bell", "stolen-hour"):
        assert post_json(url, "/start", **{"from": "example", "example": example})[0] == 200
        assert poll_session_state(url, lambda state: state["is_built"])["is_fresh"]
        assert send_request(url, "/cards/1.png")[0] == 200
        assert post_json(url, "/undo")[1]["news"]["file"] == "new.yaml"


def test_undo_is_rejected_if_external_change_depends_on_edit(studio_url, spec_path):
    name = post_json(studio_url, "/edit", edit="add-node", at=[0, 0])[1]["made"]
    spec_path.write_text(
        external_text := spec_path.read_text().replace("  - [S, J, 3]", f"  - [{name}, J, 1]\n  - [S, J, 3]")
    )
    poll_session_state(studio_url, lambda state: state["is_whole"])
    status, response = post_json(studio_url, "/undo")
    assert (status, f"no node '{name}'" in response["error"], spec_path.read_text()) == (409, True, external_text)


def test_worker_built_kit_matches_direct_build_for_each_saved_spec(serve_spec, tmp_path):
    shutil.copytree(ROOT / "tests/specs", directory := tmp_path / "specs")
    specs = sorted(directory.glob("*.yaml"))
    served_spec = Path(shutil.copy(specs[0], directory / "live.yaml"))
    url = serve_spec(served_spec, jobs=["build"])
    for spec in specs:
        shutil.copy(spec, served_spec)
        built_pdf = boardgen.build(served_spec, tmp_path / "out").folder / "print-and-play.pdf"
        assert send_request(url, "/kit.pdf") == (200, built_pdf.read_bytes()), spec.name


def test_corrupted_spec_never_breaks_state_updates(serve_spec, write_file):
    lines = BANK_PATH.read_text().splitlines(keepends=True)
    rng = random.Random(1)
    corrupted_texts = [
        BANK_PATH.read_text().replace("blue: [L2, L3, L4, L1]", f"blue: {walk}") for walk in ("[Z]", "[]")
    ]
    for _ in range(40):
        line_index = rng.randrange(len(lines))
        corrupted_text = rng.choice(
            ["", lines[line_index][: rng.randrange(len(lines[line_index]))] + "\n", lines[line_index].lower()]
        )
        corrupted_texts.append("".join([*lines[:line_index], corrupted_text, *lines[line_index + 1 :]]))
    url = serve_spec(write_file(corrupted_texts[0]), jobs=[])
    assert "no node 'Z'" in poll_session_state(url)["problems"][0]["message"]
    for corrupted_text in corrupted_texts:
        write_file(corrupted_text)
        assert post_json(url, "/redo")[0] == 409  # the request makes the server reload the spec
        assert not any("boardgen failed" in problem["message"] for problem in poll_session_state(url)["problems"])
