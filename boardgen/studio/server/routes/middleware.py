"""Rejects cross-origin requests, sets security headers, and converts exceptions to HTTP errors."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from bottle import HTTPResponse, request, response

from boardgen.spec.yaml.patching import YamlEditError
from boardgen.studio.request_body import BadRequest

_SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self' data:; "
    "img-src 'self' data:; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def make_http_error(status: int, message: str) -> Exception:
    error: Exception = HTTPResponse({"error": message}, status)
    return error


def reject_cross_origin(port: int) -> None:
    """Check Host against DNS rebinding, and Origin and Sec-Fetch-Site against cross-site requests."""
    host = request.get_header("Host", "")
    site = request.get_header("Sec-Fetch-Site", "none")
    if host not in [f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")]:
        raise make_http_error(403, "the studio answers only at 127.0.0.1 or localhost")
    is_navigation = request.path == "/" and request.get_header("Sec-Fetch-Dest") == "document"
    is_same_origin = request.get_header("Origin", f"http://{host}") == f"http://{host}"
    is_same_site = site in ("none", "same-origin") or is_navigation
    if not (is_same_origin and is_same_site):
        raise make_http_error(403, "the studio answers only its own page")


def add_security_headers() -> None:
    for name, value in _SECURITY_HEADERS.items():
        response.headers.setdefault(name, value)


def convert_exceptions(handler: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(handler)
    def wrapper(**url_arguments: Any) -> Any:
        try:
            return handler(**url_arguments)
        except BadRequest as error:
            raise make_http_error(400, str(error)) from None
        except YamlEditError as error:
            raise make_http_error(409, str(error)) from None
        except FileExistsError as error:
            raise make_http_error(409, f"{error.filename} is already there; move it, or pick another name") from None
        except OSError as error:
            raise make_http_error(409, f"cannot write {error.filename or 'the spec'}: {error.strerror}") from None

    return wrapper


def get_query_parameter(name: str) -> str:
    text: str = request.query.getunicode(name, "")
    return text
