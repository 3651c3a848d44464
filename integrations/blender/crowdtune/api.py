"""A client of crowdtune's HTTP API. Its calls block, so they belong outside Blender's main thread."""

import http.client
import ipaddress
import json
import urllib.error
import urllib.parse
import urllib.request
from http import HTTPStatus
from typing import Any

from .problem import Problem

Json = dict[str, Any]

TIMEOUT_S = 20


class ApiProblem(Problem):
    """A refusal, with its HTTP status, or no usable reply, with status 0."""

    def __init__(self, text: str, status: int = 0) -> None:
        super().__init__(text)
        self.status = status

    @property
    def may_pass(self) -> bool:
        """Whether the same request may work later."""
        return self.status in (0, HTTPStatus.TOO_MANY_REQUESTS) or (
            self.status >= HTTPStatus.INTERNAL_SERVER_ERROR
        )


def host_of(url: str) -> str:
    """The host of a web address. Anything else is a Problem."""
    try:
        parts = urllib.parse.urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isascii():
            return parts.hostname
    except ValueError:
        pass
    raise Problem(f'The server\'s address must be like http://127.0.0.1:8700, not "{url}".')


def is_local(url: str) -> bool:
    host = host_of(url)
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirect would carry the key to an address that the designer did not give."""

    def redirect_request(self, *_args: object, **_keywords: object) -> None:
        return None


class Api:
    def __init__(self, url: str, key: str) -> None:
        self.url = url.rstrip("/")
        self.key = key
        proxies = urllib.request.ProxyHandler({} if is_local(url) else None)
        self._opener = urllib.request.build_opener(proxies, _NoRedirects)

    def get(self, path: str) -> Json:
        return self._call(path, None)

    def post(self, path: str, body: Json | bytes = b"") -> Json:
        return self._call(path, body)

    def _call(self, path: str, body: Json | bytes | None) -> Json:
        is_json = isinstance(body, dict)
        request = urllib.request.Request(
            f"{self.url}/api/v1{path}",
            data=json.dumps(body).encode() if isinstance(body, dict) else body,
            headers={
                "Authorization": f"Bearer {self.key}",
                "Content-Type": "application/json" if is_json else "application/octet-stream",
            },
        )
        try:
            with self._opener.open(request, timeout=TIMEOUT_S) as response:
                reply = _parse(response.read() or b"{}")
        except urllib.error.HTTPError as refusal:
            with refusal:
                raise ApiProblem(self._explain(refusal), refusal.code) from None
        except (OSError, http.client.HTTPException) as error:
            cause = getattr(error, "reason", error)
            cause = getattr(cause, "strerror", None) or cause
            raise ApiProblem(f"Could not reach {self.url}: {cause}. Is crowdtune running?") from None
        if reply is None:
            raise ApiProblem(f"{self.url} does not answer as crowdtune does.")
        return reply

    def _explain(self, refusal: urllib.error.HTTPError) -> str:
        if refusal.code == HTTPStatus.UNAUTHORIZED:
            return f"{self.url} refused the key. Check it in the add-on's preferences."
        try:
            detail = (_parse(refusal.read()) or {}).get("detail")
        except (OSError, http.client.HTTPException):
            detail = None
        return str(detail or f"{self.url} answered {refusal.code} {refusal.reason}.")


def _parse(text: bytes) -> Json | None:
    try:
        value = json.loads(text)
    except ValueError:
        return None
    return value if isinstance(value, dict) else None
