"""The page that a file server has at every address. It starts the service worker, which has the real page."""

import base64
import hashlib

from markupsafe import Markup

from clusterwalk_app.resources import STATIC
from clusterwalk_app.text.languages import LANGUAGES, using_language
from clusterwalk_app.text.markup import render


def entry_page(static: str, policy: str) -> str:
    """Return the page for the site's root. `static` is the scripts' folder, and `policy` is the app's.

    The real page is written in this one's place, so this one's policy goes on holding for it.
    """
    script = (STATIC / "js/site/entry-inline.js").read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    texts = []
    for language in LANGUAGES.values():
        with using_language(language):
            texts.append(render("static_site/entry_text.html"))
    policy += f"; script-src 'self' 'sha256-{digest}'"
    return str(
        render("static_site/entry.html", static=static, policy=policy, texts=texts, script=Markup(script))
    )


def moved_to(address: str, page: str) -> str:
    """Return the entry page for that address. It knows how many folders lie between it and the root."""
    return page.replace('data-depth="0"', f'data-depth="{len(address.split("/")) if address else 0}"', 1)
