"""GitHub's REST API: paging, rate limits, and retries of what is safe to send twice."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import count
from time import sleep, time
from typing import TypeVar

import httpx
import msgspec

from haive_lint.version import __version__

T = TypeVar("T")

ATTEMPTS = 4
_TIMEOUT_SECONDS = 30
_LONGEST_WAIT_SECONDS = 300
_UNSTATED_WAIT_SECONDS = 60
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout)


class ApiError(Exception):
    """A request failed. The message names the request and the cause."""


class Refused(ApiError):
    """The token may not do this, or the thing is not there."""


class Unanswered(ApiError):
    """The request may or may not have taken effect."""


class Api:
    def __init__(self, url: str, token: str) -> None:
        headers = {
            "Accept": "application/vnd.github+json",
            "Authorization": f"Bearer {token}",
            "User-Agent": f"haive-lint/{__version__}",
            "X-GitHub-Api-Version": "2022-11-28",
        }
        self.url = url.rstrip("/")
        try:
            # An Enterprise Server's certificate is often signed by an authority that only the runner knows.
            trusted = httpx.create_ssl_context()
            trusted.load_default_certs()
            self._client = httpx.Client(headers=headers, timeout=_TIMEOUT_SECONDS, verify=trusted)
        except (OSError, ValueError, ImportError, httpx.InvalidURL) as error:
            raise ApiError(f"no request can be sent; check the token, the proxy and SSL_CERT_FILE ({error})") from error

    def close(self) -> None:
        self._client.close()

    def call(self, method: str, path: str, answer: type[T], body: Mapping[str, object] | None = None) -> T:
        """A POST that may have arrived is never sent again: it raises Unanswered."""
        return _decoded(self._send(method, self.url + path, body, once=method == "POST"), answer)

    def delete(self, path: str) -> None:
        self._send("DELETE", self.url + path)

    def query(self, graphql: str, answer: type[T]) -> T:
        # On GitHub Enterprise Server, REST is under /api/v3 and GraphQL is /api/graphql.
        return _decoded(self._send("POST", f"{self.url.removesuffix('/v3')}/graphql", {"query": graphql}), answer)

    def pages(self, path: str, page: type[list[T]], **filters: str) -> Iterator[T]:
        url: str | None = f"{self.url}{path}?{httpx.QueryParams(per_page=100, **filters)}"
        while url:
            response = self._send("GET", url)
            yield from _decoded(response, page)
            url = response.links.get("next", {}).get("url")
            if url and not url.startswith(f"{self.url}/"):
                raise ApiError(f"the next page of {path} is not under {self.url}, so the token is not sent there")

    def _send(
        self, method: str, url: str, body: Mapping[str, object] | None = None, once: bool = False
    ) -> httpx.Response:
        request = f"{method} {url.removeprefix(self.url).partition('?')[0]}"
        for attempt in count(1):
            wait = backoff(attempt)
            try:
                response = self._client.request(method, url, json=body)
            except (httpx.InvalidURL, httpx.UnsupportedProtocol, httpx.LocalProtocolError) as error:
                # The error's own text can quote a header, and with it the token.
                raise ApiError(f"{request} can't be sent; check GITHUB_API_URL and the token") from error
            except httpx.RequestError as error:
                kind = ApiError if isinstance(error, _NEVER_SENT) else Unanswered
                failure = kind(f"{request} got no answer: {error or type(error).__name__}")
            else:
                if response.is_success:
                    return response
                reason = f"{request} got {response.status_code}: {_explanation(response)}"
                if (limited := _rate_limit_wait(response, attempt)) is not None:
                    wait, failure = limited, ApiError(f"{reason} (the rate limit lifts in {limited:.0f} s)")
                elif response.is_server_error:
                    failure = Unanswered(reason)
                else:
                    raise (Refused if response.status_code in (401, 403, 404, 410) else ApiError)(reason)
            could_post_twice = once and isinstance(failure, Unanswered)
            if could_post_twice or attempt == ATTEMPTS or wait > _LONGEST_WAIT_SECONDS:
                break
            sleep(wait)
        raise failure


def backoff(attempt: int) -> float:
    return 2.0 ** (attempt - 1)


def _rate_limit_wait(response: httpx.Response, attempt: int) -> float | None:
    if response.status_code not in (403, 429):
        return None
    headers = response.headers
    if headers.get("retry-after", "").isdecimal():
        return float(headers["retry-after"])
    if headers.get("x-ratelimit-remaining") == "0" and headers.get("x-ratelimit-reset", "").isdecimal():
        return max(int(headers["x-ratelimit-reset"]) - time(), 0) + 1
    limited = response.status_code == 429 or "rate limit" in response.text.lower()
    return _UNSTATED_WAIT_SECONDS * backoff(attempt) if limited else None


def _explanation(response: httpx.Response) -> str:
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        answer = response.json()
        details = (each.get("message") if isinstance(each, dict) else each for each in answer.get("errors", ()))
        return "; ".join(filter(None, (answer["message"], *details)))
    return response.reason_phrase


def _decoded(response: httpx.Response, answer: type[T]) -> T:
    try:
        return msgspec.json.decode(response.content, type=answer)
    except msgspec.DecodeError as error:
        raise ApiError(f"the answer from {response.url.path} is not GitHub's: {error}") from error
