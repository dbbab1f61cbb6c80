"""Starts the installed studio on a spec, and fetches its page and every asset that it references."""

import re
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from boardgen.studio.server.http_server import serve_studio

ASSET_URL_PATTERN = re.compile(r'"((?:/page|/icons|\.\.?)/[\w./-]+\.(?:js|css|svg|ttf))[#"]')


def main() -> None:
    with serve_studio(Path(sys.argv[1]), 0) as url:
        paths = ["/", "/news", "/state", "/board.svg", "/cards/0.png"]
        opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        opener.open(url).close()  # exchanges the token for the cookie
        for path in paths:
            try:
                with opener.open(urljoin(url, path)) as response:
                    references = ASSET_URL_PATTERN.findall(response.read().decode(errors="replace"))
            except HTTPError as error:
                sys.exit(f"{path}: {error.code}")
            paths += {urljoin(path, reference) for reference in references} - set(paths)
    print(f"The studio served {len(paths)} files")


if __name__ == "__main__":  # the studio's workers import this file again
    main()
