"""Opens the studio in a browser without putting its token on a command line, which other users can read."""

import html
import tempfile
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_REDIRECT_PAGE = """\
<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={url}">
<title>boardgen studio</title>
<a href="{url}">Open the studio</a>
"""


@contextmanager
def open_browser(url: str) -> Iterator[None]:
    """Open `url` through a redirect file that only this user can read. The file is deleted on exit."""
    # A browser that is installed as a snap can read neither the temporary directory nor hidden directories.
    home = Path.home()
    parent = home if (home / "snap").is_dir() else None
    with tempfile.TemporaryDirectory(prefix="boardgen-", dir=parent, ignore_cleanup_errors=True) as directory:
        redirect_file = Path(directory, "studio.html")
        redirect_file.touch(mode=0o600)
        redirect_file.write_text(_REDIRECT_PAGE.format(url=html.escape(url)), "utf-8")
        webbrowser.open(redirect_file.as_uri())
        yield
