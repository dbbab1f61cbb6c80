"""The script that calls resvg. It imports nothing from boardgen, so that it starts quickly."""

import faulthandler
import os
import pickle
import signal
import sys

import resvg

_BROWSER_FONT_SIZE = 16


def render_png(
    svg: str, size: tuple[int, int], scale: tuple[float, float], font_family: str, fonts: list[bytes]
) -> bytes:
    """Draw `svg` at `size` pixels, with only `fonts`."""
    options = resvg.usvg.Options.default()
    options.resources_dir = os.devnull  # no relative path exists under it
    options.font_family = font_family
    options.font_size = _BROWSER_FONT_SIZE
    for font in fonts:
        options.load_font_data(font)
    tree = resvg.usvg.Tree.from_str(svg, options)
    return bytes(resvg.render(tree, (scale[0], 0, 0, 0, scale[1], 0), bg_size=size))


def main() -> None:
    """Answer each pickled (timeout, arguments of `render_png`) on stdin with a PNG or an error's text."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent process decides when to stop
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        timeout, arguments = pickle.load(sys.stdin.buffer)
        # This watchdog needs no interpreter lock, and works even if the parent process has been killed.
        faulthandler.dump_traceback_later(timeout, exit=True)
        try:
            response: bytes | str = render_png(*arguments)
        except (ValueError, RuntimeError) as error:
            response = str(error)
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(response, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
