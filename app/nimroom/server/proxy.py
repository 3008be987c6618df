"""Working out the real scheme, host, prefix and client behind a reverse proxy."""

from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.middleware.proxy_fix import ProxyFix

from nimroom.settings import Settings


def behind_proxy(app: WSGIApplication, settings: Settings) -> WSGIApplication:
    """Forwarded headers count only when NIMROOM_PROXIES says how many proxies set them."""
    public = urlsplit(settings.public_url)

    def at_public_url(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if public.path:
            # Some proxies strip the prefix and some pass it on.
            if f"{environ['PATH_INFO']}/".startswith(f"{public.path}/"):
                environ["PATH_INFO"] = environ["PATH_INFO"].removeprefix(public.path) or "/"
            environ["SCRIPT_NAME"] = public.path
        if public.scheme == "https" and environ.get("HTTP_HOST", "").lower() == public.netloc:
            environ["wsgi.url_scheme"] = "https"
        return app(environ, start_response)

    inner = at_public_url if settings.public_url else app
    if not settings.proxies:
        return inner
    # Each proxy adds to the list of clients, but the other headers hold a single value.
    return ProxyFix(inner, x_for=settings.proxies, x_proto=1, x_host=1, x_prefix=1)
