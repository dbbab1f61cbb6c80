"""The example specs that `boardgen new` copies."""

import re
from pathlib import Path

DEFAULT_EXAMPLE = "tiny"


def find_examples() -> dict[str, Path]:
    package_directory = Path(__file__).parent.parent
    # The examples are inside the package in a wheel, and beside it in a checkout.
    directory = (
        package_directory / "layouts"
        if (package_directory / "layouts").is_dir()
        else package_directory.parent / "layouts"
    )
    return {path.stem: path for path in sorted(directory.glob("*.yaml"))}


def build_starter_files(spec_path: Path, example: str | None, directory_suffix: str = "files") -> dict[str, bytes]:
    """Return the contents of the new spec and its images and tables, keyed by relative path."""
    import json

    from boardgen.diagnostics.limits import LINE_CHARS
    from boardgen.spec.serialization import stem_to_title
    from boardgen.typography.fonts.text_metrics import find_unprintable_characters

    text = find_examples()[example or DEFAULT_EXAMPLE].read_text("utf-8")
    title = stem_to_title(spec_path.stem)
    if example is None and title and not find_unprintable_characters(title):
        title_line = f"title: {json.dumps(title[:LINE_CHARS], ensure_ascii=False)}"
        text = re.sub(r"(?m)^title:.*", lambda _: title_line, text)
    if not text.startswith("#"):
        text = f"# A copy of the {example} example. Edit it, then run `boardgen build` on this file.\n\n{text}"
    files = {}
    if example:
        asset_source = find_examples()[example].with_suffix("")
        if asset_source.is_dir():
            asset_directory = re.sub(r"[^\w-]+", "-", spec_path.stem) + f"-{directory_suffix}"
            assets = sorted(asset for asset in asset_source.rglob("*") if asset.is_file())
            files = {
                f"{asset_directory}/{asset.relative_to(asset_source).as_posix()}": asset.read_bytes()
                for asset in assets
            }
            text = text.replace(f"{example}/", f"{asset_directory}/")
    return {spec_path.name: text.encode(), **files}


def write_starter(name: str, example: str | None) -> Path:
    """Write the spec and its assets atomically. Raise FileExistsError instead of overwriting a file."""
    from boardgen.files.atomic_writes import create_files
    from boardgen.spec.schema.json_schema import SCHEMA_MODELINE, build_schema_file_if_missing

    spec_path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
    files = build_starter_files(spec_path, example)
    files[spec_path.name] = f"{SCHEMA_MODELINE}\n".encode() + files[spec_path.name]
    create_files(spec_path.parent, files | build_schema_file_if_missing(spec_path.parent))
    return spec_path
