"""Build small diagrams in each import format, and import them as games."""

import base64
import json
import zlib
from contextlib import nullcontext
from unittest.mock import patch
from urllib.parse import quote
from xml.sax.saxutils import quoteattr

import boardgen
from boardgen.importers import pipeline
from boardgen.importers.spec_writer import AUTO_PATROLS
from tests.support.input_files import INPUT_DIRECTORY

IMPORT_INPUT_DIRECTORY = INPUT_DIRECTORY / "imports"


def _insert_empty_patrols(path, text):
    text = text.replace(f"\n{AUTO_PATROLS}\n", "\npatrols: {}\n")
    return text, pipeline._load_spec_text(path, text)


class ImportedMap:
    """A diagram after import: the spec's text, the warnings and the loaded game.

    A diagram with no drawn patrol gets none unless `propose_patrols` is set, since that search is slow.
    """

    def __init__(self, file_path, propose_patrols=False, **options):
        with (
            nullcontext()
            if propose_patrols
            else patch.object(pipeline, "_insert_proposed_patrols", _insert_empty_patrols)
        ):
            imported = pipeline.import_file(file_path, pipeline.ImportOptions(**options))
        self.text, self.warnings = imported.text, "\n".join(imported.warnings)
        self.spec_path = file_path.with_name("imported.yaml")
        self.spec_path.write_text(self.text, "utf-8")
        self.game = boardgen.load(self.spec_path)
        self.nodes = self.game.nodes
        self.lengths = {f"{edge.start}-{edge.end}": edge.length for edge in self.game.map.edges}
        self.one_way = [f"{edge.start}-{edge.end}" for edge in self.game.map.edges if edge.one_way]
        self.patrols = {
            name: (color.kind, *color.nodes)
            for name, color in self.game.colors.items()
            if "boardgen proposed" not in self.text
        }


def deflate_bytes(data):
    compressor = zlib.compressobj(wbits=-15)
    return compressor.compress(data) + compressor.flush()


def make_drawio_shape(id, label="", x=0, y=0, parent="1", style="html=1", geometry=""):
    return (
        f'<mxCell id="{id}" value={quoteattr(label)} style="{style}" vertex="1" parent="{parent}">'
        f'<mxGeometry x="{x}" y="{y}" width="20" height="10" {geometry} as="geometry"/></mxCell>\n'
    )


def make_drawio_edge(source, target, label="", style="html=1", parent="1"):
    endpoints = f'source="{source}"' + (f' target="{target}"' if target else "")
    return (
        f'<mxCell id="{source}-{target}" value={quoteattr(label)} style="{style}" edge="1" '
        f'parent="{parent}" {endpoints}/>\n'
    )


def make_drawio_model(*cells):
    root = '<mxCell id="0"/><mxCell id="1" parent="0"/>'
    return f"<mxGraphModel><root>{root}\n{''.join(cells)}</root></mxGraphModel>"


def compress_drawio_page(page):
    return base64.b64encode(deflate_bytes(quote(page).encode())).decode()


def make_mxfile(**pages):
    diagrams = "".join(f'<diagram name="{name}">{page}</diagram>' for name, page in pages.items())
    return f"<mxfile>{diagrams}</mxfile>"


def make_graphml_document(body, keys=""):
    return (
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:y="http://www.yworks.com/xml/graphml">'
        f'{keys}<graph edgedefault="directed">{body}</graph></graphml>'
    )


def make_excalidraw_shape(key, x, y, kind="rectangle", size=60, **extra_fields):
    return {"id": key, "type": kind, "x": x - size / 2, "y": y - size / 2, "width": size, "height": size} | extra_fields


def make_excalidraw_text(text, x=0, y=0, container_id=None):
    return make_excalidraw_shape(
        f"text {text}", x, y, "text", 20, text=text.replace(" ", "\n"), originalText=text, containerId=container_id
    )


def make_excalidraw_arrow(start, end, **extra_fields):
    bindings = {"startBinding": {"elementId": start}, "endBinding": {"elementId": end}}
    return (
        {"id": start + end, "type": "arrow", "strokeColor": "#1e1e1e", "endArrowhead": None} | bindings | extra_fields
    )


def make_excalidraw_line(x, y, dx, dy, **extra_fields):
    return {"id": f"{x},{y}", "type": "line", "x": x, "y": y, "points": [[0, 0], [dx, dy]]} | extra_fields


def make_excalidraw_scene(*elements):
    return json.dumps({"type": "excalidraw", "elements": elements}, indent=1, ensure_ascii=False)


def make_yed_node(id, label, x, children=""):
    geometry = f'<y:Geometry x="{x}" y="0" width="30" height="10"/>'
    style_xml = f"<y:ShapeNode>{geometry}<y:NodeLabel>{label}<y:LabelModel/></y:NodeLabel></y:ShapeNode>"
    return f'<node id="{id}"><data key="g">{style_xml}</data>{children}</node>'


def make_tmx_layer(rows, extra_attributes=""):
    tile_ids = ",".join(str(tile) for row in rows for tile in row)
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f'<layer {size} {extra_attributes}><data encoding="csv">{tile_ids}</data></layer>'


def make_tmx(body, stagger_axis="y", stagger_index="odd", orientation="hexagonal"):
    return (
        f'<map orientation="{orientation}" staggeraxis="{stagger_axis}" staggerindex="{stagger_index}" tilewidth="40" '
        f'tileheight="40" hexsidelength="20"><tileset firstgid="1" source="art/absent.tsx"/>{body}</map>'
    )


def import_input(write_file, file_name, **options):
    """Import a copy of `file_name` from tests/inputs/imports."""
    return ImportedMap(write_file((IMPORT_INPUT_DIRECTORY / file_name).read_bytes(), file_name), **options)


def get_role_by_node(imported):
    return {name: node.role for name, node in imported.nodes.items() if node.role}


def get_features_by_node(imported):
    return {name: dict(node.features) for name, node in imported.nodes.items() if node.features}


def get_nodes_by_room(imported):
    return {room.name: list(room.nodes) for room in imported.game.map.rooms}
