"""After any move, a page shows what a fresh load of its address shows.

RANDOM_MOVES is the number of moves on each page, and RANDOM_SEED chooses them.
"""

import os
import random
import time

import pytest

from tests.support.browser import LAPTOP, PATIENCE_MS, PHONE
from tests.support.random_moves import HurriedUser

MOVES = int(os.environ.get("RANDOM_MOVES", "4"))
SEED = os.environ.get("RANDOM_SEED", "0")
# A page may go on changing after it looks idle, as when it waits for the next key or retries a request.
CATCHING_UP_SECONDS = 8

PAGES = {
    "pam": "/explore/pam?data=ten-points&step=1",
    "pam-on-a-phone": "/explore/pam?data=five-objects",
    "pam-editing": "/explore/pam?data=ten-points&edit=1",
    "pam-quiz": "/explore/pam?data=ten-points&quiz=1",
    "clara": "/explore/clara?data=clara-by-hand&depth=steps",
    "clarans": "/explore/clarans?data=ten-points",
    "kmeans": "/explore/kmeans?data=blobs&n=40&k=3&depth=overview",
    "cure": "/explore/cure?data=nine-points&step=2",
    "cure-quiz-on-a-phone": "/explore/cure?data=nine-points&quiz=1",
    "present": "/explore/pam?data=ten-points&present=1&answers=hidden",
    "embed": "/embed/pam?data=ten-points&step=1&beat=5",
    "compare": "/analyse/compare?data=ten-points&a=pam&b=clarans",
    "choose-k": "/analyse/choose-k?algorithm=pam&data=ten-points",
    "many-starts": "/analyse/starts?algorithm=pam&data=two-minima&starts=4",
    "work": "/analyse/work?data=ten-points",
    "data": "/data",
    "draw": "/data/draw",
    "lesson": "/lessons/pam-ten-points",
    "practice": "/practice/assign?seed=3",
    "exams": "/exams",
}

IS_IDLE = """() => document.readyState === 'complete' && !document.querySelector(
    `[aria-busy=true]:not([hidden] *), body[data-pending], #player:not([data-step]),
     [data-part=progress]:not([hidden], [hidden] *)`)"""

# What belongs to the hand that is at work, and is rightly not in a link.
PASSING = [
    "#dropped",  # a note about the change that was just made
    "[data-part=speed]",
    ".explanation",  # the arithmetic of the number that was just clicked
    ".editor-tools > *",  # the tool in hand, and what Undo can do
    ".editor-table",
    "#presenting-tools [data-panel-list]",  # which panel is enlarged
    "[data-go-form] input",  # an answer or a name that has not been sent
    "[data-panel=question] input",
    ".passage input:not([type=range])",
    ".sketch",
    "#recent",  # Opening a link adds to it.
    "#results[hidden]",  # The last good runs wait out of sight while a setting is refused.
    ".js-plotly-plot",  # Its data are compared, and not the zoom.
    ".timeline .chapters",  # The labels depend on the width.
    ".elapsed",
    "svg",
    "dialog",
]

SHOWN = """(passing) => {
    const isCompared = (element) => !element.closest(passing);
    const all = (selector) => [...document.querySelectorAll(selector)].filter(isCompared);
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), words = [];
    while (texts.nextNode()) {
        const {parentElement, data} = texts.currentNode;
        const isShown = !parentElement.closest('[hidden], textarea');
        if (isShown && isCompared(parentElement)) words.push(data.trim());
    }
    const named = (element) => element.id || element.name || element.textContent.trim();
    const held = (field) => (['checkbox', 'radio'].includes(field.type) ? field.checked : field.value);
    return {
        page: [document.title, document.documentElement.lang, document.body.matches('.presenting')],
        fields: all('input, select, textarea').map((field) => `${named(field)}=${held(field)}`),
        pressed: all('[aria-pressed=true]:not([role=tab], .panel-tabs *)').map(named),
        moments: all('.player').map(({dataset}) => [dataset.step, dataset.beat, dataset.depth]),
        text: words.filter(Boolean),
        plots: [...document.querySelectorAll('.plot .js-plotly-plot:not(.spare, [hidden] *, .put-away *)')]
            .map((plot) => plot.layers.map(({x, y}) => JSON.stringify([[...x ?? []], [...y ?? []]]))),
        handles: document.querySelectorAll('.editor-canvas circle').length,
    };
}"""


def shown(page):
    page.wait_for_function(IS_IDLE)
    return page.evaluate(SHOWN, ",".join(PASSING))


def finish_what_was_begun(page):
    """Close a dialog, give up a pick, and take back a value that was refused with a reason."""
    page.wait_for_function(IS_IDLE)
    for unfinished in ("dialog[open]", "[data-picks][aria-pressed=true]"):
        if page.locator(unfinished).count():
            page.keyboard.press("Escape")
    if page.locator("body:has(#player) :is(#settings .error:not(:empty), #notices [data-refusal])").count():
        page.evaluate(
            """() => {
                document.querySelector('#settings').reset();
                document.querySelector('#set-k').dispatchEvent(new Event('change', {bubbles: true}));
            }"""
        )
    # The data page keeps the last good table under a correction that it has refused.
    if page.locator("#preview [aria-invalid=true]").count():
        page.click("#guess-again")


def load_as_a_duplicate(twin, page):
    """Open the page's address in the other tab, as the browser's "Duplicate tab" does."""
    twin.goto("/healthz")
    twin.evaluate(
        "(items) => { sessionStorage.clear(); Object.assign(sessionStorage, items); }",
        page.evaluate("({...sessionStorage})"),
    )
    twin.goto(address := page.url)
    return address


def differences(page, twin):
    loaded, deadline = None, 0
    while True:
        finish_what_was_begun(page)
        if page.url != loaded:
            loaded = load_as_a_duplicate(twin, page)
            twin.wait_for_function(IS_IDLE)
            deadline = time.monotonic() + CATCHING_UP_SECONDS
        used, fresh = shown(page), shown(twin)
        found = {part: (used[part], fresh[part]) for part in used if used[part] != fresh[part]}
        if not found or time.monotonic() > deadline:
            return found
        twin.wait_for_timeout(100)


def described(found):
    lines = []
    for part, (used, fresh) in found.items():
        if isinstance(used, list):
            used, fresh = [x for x in used if x not in fresh], [x for x in fresh if x not in used]
        lines += [f"{part}, on the used page: {used}"[:500], f"{part}, on a fresh load: {fresh}"[:500]]
    return lines


@pytest.mark.parametrize("name", PAGES)
def test_after_any_move_a_page_equals_a_fresh_load_of_its_address(browser, server, name):
    is_phone = name.endswith("phone")
    context = browser.new_context(
        base_url=server, viewport=PHONE if is_phone else LAPTOP, has_touch=is_phone, reduced_motion="reduce"
    )
    context.set_default_timeout(PATIENCE_MS)
    thrown = []
    context.on("weberror", lambda fault: thrown.append(fault.error.stack))
    page, twin = context.new_page(), context.new_page()
    user = HurriedUser(page, random.Random(f"{SEED} {name}"), is_phone)
    try:
        assert page.goto(PAGES[name]).ok
        page.wait_for_function(IS_IDLE)
        for _ in range(MOVES):
            user.move()
            found = differences(page, twin)
            if found or thrown:
                pytest.fail("\n".join([page.url, *described(found), *thrown]))
            # The other tab must not go on writing to the storage that they share.
            twin.goto("about:blank")
    finally:
        print(f"RANDOM_SEED={SEED}, {name}:", *user.log, sep="\n  ")
        context.close()
