"""Requires the access token on every route. The printed URL has the token, and a cookie then carries it."""

import secrets

from bottle import HTTPResponse, request

from boardgen.studio.server.routes.middleware import make_http_error

_UNAUTHORIZED_MESSAGE = "this browser has no valid token; open the address that `boardgen studio` printed"
# The page is self-contained, because the style sheets also require the token.
_UNAUTHORIZED_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>boardgen studio</title>
<body style="max-width: 36em; margin: 15vh auto; padding: 0 1em; background: #faf7ef; color: #22344f;
  font: 17px/1.5 system-ui, sans-serif">
<h1>Use the printed address</h1>
<p>Open the whole address that <code>boardgen studio</code> printed in its terminal, with the part that
starts with <code>?token=</code>. The token keeps other users of this computer from editing your spec, and
changes each time that the studio starts.</p>
"""


def require_token(token: str, port: int) -> None:
    """Raise an HTTP response unless the request's cookie holds `token`.

    A request for `/?token=...` is redirected to `/` with the cookie, so the token leaves the address bar.
    Browsers share cookies between the ports of a host, so the cookie's name includes `port`.
    """
    cookie_name = f"boardgen-token-{port}"
    cookie_tokens = _get_cookie_values(cookie_name)
    is_page = request.path == "/" and request.method in ("GET", "HEAD")
    query_tokens = request.query.getall("token") if is_page else []
    if not any(secrets.compare_digest(text.encode(), token.encode()) for text in query_tokens + cookie_tokens):
        raise HTTPResponse(_UNAUTHORIZED_PAGE, 403) if is_page else make_http_error(403, _UNAUTHORIZED_MESSAGE)
    if query_tokens:
        redirect = HTTPResponse(status=303, Location="/")
        # A Strict cookie would be withheld from a navigation that starts in the redirect file.
        redirect.set_cookie(cookie_name, token, path="/", httponly=True, samesite="lax")
        raise redirect


def _get_cookie_values(name: str) -> list[str]:
    """Return each value of the cookie `name`. Bottle's parser drops all cookies if any one is malformed."""
    pairs = (pair.strip().partition("=") for pair in request.environ.get("HTTP_COOKIE", "").split(";"))
    return [value for key, _, value in pairs if key == name]
