"""The link and the QR code that invite a room to the moment on the lecturer's screen."""

from urllib.parse import parse_qsl, urlsplit

import segno

from clusterwalk_app.data.catalog import is_upload_id
from clusterwalk_app.features.presenting.addresses import room_roots
from clusterwalk_app.platforms import IS_STATIC_SITE
from clusterwalk_app.site import Site, is_loopback
from clusterwalk_app.text.markup import render


def _is_local(root: str) -> bool:
    try:
        host = urlsplit(root).hostname or ""
    except ValueError:
        return True
    return is_loopback(host) or host in {"", "0.0.0.0", "::"}


def _names_an_upload(path: str) -> bool:
    return any(key.endswith("data") and is_upload_id(value) for key, value in parse_qsl(urlsplit(path).query))


def _qr_code(link: str) -> str:
    """Return an SVG image as a data URL, or "" if the link has too many typed points for a QR code."""
    try:
        return segno.make_qr(link, error="l").svg_data_uri(light="#fff", omitsize=True)
    except segno.DataOverflowError:
        return ""


def invitation(site: Site, browser_root: str, path: str, chosen_root: str) -> dict[str, str]:
    """Return the site's root as other machines reach it, and the HTML of the invitation to `path`."""
    roots = room_roots(site) if site.public_url or _is_local(browser_root) else [browser_root]
    best = chosen_root if chosen_root in roots else next(iter(roots), browser_root)
    is_local = _is_local(best)
    is_only_here = IS_STATIC_SITE and _names_an_upload(path)
    html = render(
        "presenting/invitation.html",
        link=best + path,
        code="" if is_local or is_only_here else _qr_code(best + path),
        roots=roots,
        best=best,
        is_local=is_local,
        is_only_here=is_only_here,
        is_analysis=path.startswith("analyse/"),
        has_upload=_names_an_upload(path) and not is_only_here,
        is_static_site=IS_STATIC_SITE,
        is_closed=is_loopback(site.host),
    )
    return {"root": best, "html": html}
