"""The static site, behind `python -m http.server` and under a prefix.

The tests of SAME_AS_ON_A_SERVER are those of the other files, and here their `page` is on the static site.
All are in one file, so that the site is built once.
"""

import gzip
import json
import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect
from selenium.webdriver import Keys

from clusterwalk_app.commands import main
from tests.browser import (
    test_analysis,
    test_check_work,
    test_data_page,
    test_editor,
    test_explorer,
    test_home,
    test_lessons,
    test_practice,
    test_presenting,
    test_slides,
)
from tests.support.accessibility import assert_accessible
from tests.support.browser import LAPTOP, PATIENCE_MS, PHONE, narration, settle, use_tool, wait_for_moment
from tests.support.links import TEN_POINTS_PAGE
from tests.support.static_site import PREFIX, build_site, serving_files, wait_until_kept

PROJECT = Path(__file__).parents[2]
TYPED_POINTS = "explore/pam?data=points~_x_y~Ana_2_6~Bo_3_4~Cy_9_1~Di_8_2&k=2"
NO_SHARED_WORKER = "delete window.SharedWorker"  # as on Android before Chrome 148
# The service worker keeps the chosen language until a page tells it that the cookie has gone.
PASS_ON_LANGUAGE = """async () => {
    const { src } = document.querySelector("script[src$='site/page.js']");
    await (await import(new URL("connection.js", src))).greetServiceWorker();
}"""
OUR_ANSWER = "Each row holds the smallest distance from its own cluster"
OWN_ANSWER = "The third shop is the one."

SAME_AS_ON_A_SERVER = [
    test_explorer.test_one_click_from_home_then_the_keys,
    test_explorer.test_quick_keys_are_all_counted,
    test_explorer.test_any_cell_opens_and_the_link_reload_and_back_follow,
    test_explorer.test_a_bad_setting_gets_a_sentence_and_the_rest_stay,
    test_explorer.test_a_bad_link_can_be_mended_on_the_page,
    test_explorer.test_a_heat_map_cell_opens_its_swap,
    test_lessons.test_a_lesson_is_finished_by_keyboard_alone_and_remembered,
    test_lessons.test_the_answer_is_held_back_until_the_prediction,
    test_practice.test_a_problem_is_finished_by_keyboard_alone_and_printed,
    test_practice.test_a_half_filled_sheet_is_kept_and_loses_the_marks_of_changed_answers,
    test_practice.test_the_quiz_for_moodle_downloads_after_its_progress_and_a_refusal_stays_on_the_form,
    test_slides.test_the_download_menu_gives_the_run_on_show_and_its_links_lead_back,
    test_data_page.test_a_file_is_previewed_corrected_run_and_remembered,
    test_data_page.test_a_refusal_stands_beside_its_control_and_the_text_stays,
    test_data_page.test_a_pasted_exercise_runs_with_the_k_and_the_start_that_it_states,
    test_data_page.test_downloads,
    test_check_work.test_from_the_explorer_to_marked_work_that_survives,
    test_editor.test_drawing_from_nothing,
    test_analysis.test_a_k_and_an_object_are_chosen_on_the_charts,
    test_presenting.test_a_clicker_steps_blanks_and_leaves,
    test_home.test_the_number_of_clusters_changes_and_the_run_opens_in_overview,
]


def table(first_name):
    """A table whose names are too long for a link, so that it has to be stored."""
    rows = "".join(f"{first_name}{row}{' é' * 40},{row % 17},{row % 13}\n" for row in range(24))
    return f"name,x,y\n{rows}"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """An instructor's folder: the manual's lesson with a worked answer, and a table."""
    folder = tmp_path_factory.mktemp("course")
    manual = (PROJECT / "docs/lessons.md").read_text("utf-8")
    (folder / "shops").mkdir()
    for name, text in re.findall(r"`my-course/shops/(\S+)`[^\n]*\n\n```\w+\n(.*?)```", manual, re.S):
        answered = text.replace("## A better", f"::: answer\n{OWN_ANSWER}\n\n## A better")
        (folder / "shops" / name).write_text(answered, "utf-8")
    (folder / "towns.csv").write_text(table("town"), "utf-8")
    return folder


@pytest.fixture(scope="module")
def built(tmp_path_factory, course):
    web_space = tmp_path_factory.mktemp("web")
    build_site(web_space / PREFIX, "--lessons", course)
    return web_space


@pytest.fixture(scope="module")
def site(built):
    with serving_files(built) as served:
        yield served


@contextmanager
def visitor(browser, site, **options):
    """A browser that has never been here. A script error, or a request outside the site, fails the test."""
    context, faults = browser.new_context(**{"viewport": LAPTOP} | options), []
    context.set_default_timeout(PATIENCE_MS)

    def watch(page):
        goto = page.goto
        page.goto = lambda link, **how: goto(re.sub("^/", site.root, link), **how)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))

    def check(request):
        if not request.url.startswith((site.root, "blob:", "data:", "file:")):
            faults.append(request.url)

    context.on("page", watch)
    context.on("request", check)
    try:
        yield context
    finally:
        context.close()
    assert faults == []
    assert [each for each in site.requests() if not each.startswith(urlsplit(site.root).path)] == []


@pytest.fixture(scope="module")
def returning(browser, site):
    """One browser for most tests, in which a first tab keeps Python running."""
    with visitor(browser, site) as context:
        first = context.new_page()
        first.goto("/teach")
        wait_until_kept(first)
        yield context


@pytest.fixture
def page(returning):
    first, page = returning.pages[0], returning.new_page()
    yield page
    for each in returning.pages[1:]:
        each.close()
    returning.clear_cookies()
    first.evaluate("localStorage.clear()")
    first.evaluate(PASS_ON_LANGUAGE)


@pytest.mark.parametrize("test", SAME_AS_ON_A_SERVER, ids=lambda test: test.__name__.removeprefix("test_"))
def test_as_on_a_server(page, test):
    test(page)


def upload(page, first_name):
    """Open a file on the data page, and run PAM on it. Returns the run's address."""
    page.goto("/data")
    test_data_page.choose(page, table(first_name))
    page.locator("[data-start]", has_text="PAM").click()
    settle(page)
    assert re.search("data=[0-9a-f]{32}", page.url)
    return page.url


def fetched(page, address):
    return page.evaluate("async (address) => (await fetch(address)).text()", address)


def test_the_kept_links_give_their_results(browser, site):
    """The release's store is put where this release saves it, so a later one must still find it there."""
    release = PROJECT / "tests/releases/0.1.0"
    save = """async ([name, bytes]) => {
        const opening = indexedDB.open(name);
        opening.onupgradeneeded = () => opening.result.createObjectStore("records");
        await new Promise((resolve) => (opening.onsuccess = resolve));
        const records = opening.result.transaction("records", "readwrite").objectStore("records");
        records.put({ "uploads.sqlite3": new Uint8Array(bytes) }, "files");
        records.put(1, "revision");
        await new Promise((resolve) => (records.transaction.oncomplete = resolve));
    }"""
    with visitor(browser, site) as context:
        page = context.new_page()
        page.goto("/")
        page.wait_for_selector(".hero")
        store = list((release / "uploads.sqlite3").read_bytes())
        page.evaluate(save, [f"clusterwalk data {urlsplit(site.root).path}", store])
        for kept in map(json.loads, (release / "links.jsonl").read_text("utf-8").splitlines()):
            text = fetched(page, f"api/{kept['link']}")
            if "text" in kept:
                assert text == kept["text"].removeprefix("\ufeff"), kept["link"]
            else:
                cost = kept["result"]["cost"] and pytest.approx(kept["result"]["cost"], rel=1e-12)
                assert json.loads(text) == kept["result"] | {"cost": cost}, kept["link"]


def test_the_first_pages_and_frames_need_no_python(browser, site):
    with visitor(browser, site, locale="pt-BR", viewport=PHONE) as context:
        # This worker never answers, like a Python that takes very long to download.
        context.add_init_script("window.SharedWorker = class { port = new MessageChannel().port1; }")
        page = context.new_page()
        page.goto("/")
        expect(page.locator("html")).to_have_attribute("lang", "pt-BR")
        page.click(".ways a[href*=ten-points]")
        settle(page)
        assert page.locator("script[src], link[rel=stylesheet]").count() <= 6  # They have been joined.
        first = narration(page)
        page.click("[data-action=next]")
        page.click("[data-action=next]")
        settle(page)
        assert narration(page) != first
        expect(page.locator(".python progress")).to_be_visible()
        expect(page.locator(".python p")).to_be_hidden()
        page.evaluate("void fetch('../healthz')")
        expect(page.locator(".python [data-while=loading]")).to_be_visible()
        assert_accessible(page)
        for code, tag in {"en": "en", "sr": "sr-Latn", "zh": "zh-Hans"}.items():
            page.goto(f"/lessons/pam-ten-points?lang={code}")
            settle(page)
            expect(page.locator("html")).to_have_attribute("lang", tag)
        page.goto("/lessons/shops")
        expect(page.locator(".passage[aria-current]")).to_be_visible()


def test_an_answer_made_in_advance_is_the_one_that_python_gives(page, built):
    page.goto("/")
    answers = {}
    for path in (built / PREFIX / "premade/sr").iterdir():
        answers |= json.loads(path.read_bytes())
    frames = [key for key in answers if re.search("/frame.*(ten-points|nine-points)", key)]
    assert len(frames) > 10
    for key in frames:
        # With a key that nobody reads, the request goes to Python.
        assert fetched(page, f"{key}&lang=sr&unread=1") == answers[key]["body"], key


def test_every_linked_page_has_a_file_for_a_new_visitor(page, site):
    links = set()
    for start in ("", "lessons", "practice", "teach", "manual", "exams?seed=1", TEN_POINTS_PAGE[1:]):
        page.goto(f"/{start}")
        links |= set(page.eval_on_selector_all("a[href]", "links => links.map((a) => a.origin + a.pathname)"))
    links = {link for link in links if link.startswith(site.root)}
    assert len(links) > 50
    with httpx.Client(follow_redirects=True) as client:
        assert [link for link in links if client.get(link).status_code != 200] == []


def test_a_new_visitors_deep_link_keeps_its_form_and_then_works_with_no_network(browser, built, tmp_path):
    (tmp_path / "courses").symlink_to(built / "courses")
    with serving_files(tmp_path) as site, visitor(browser, site) as context:
        page = context.new_page()
        page.goto(f"/{TYPED_POINTS}&step=1")
        wait_for_moment(page, 1, 0)
        assert page.url.startswith(f"{site.root}explore/pam?data=points")
        wait_until_kept(page)
        site.stop()
        # This tab starts a Python of its own, from what the browser has kept.
        page = context.new_page()
        page.add_init_script(NO_SHARED_WORKER)
        context.pages[0].close()
        page.goto("/explore/cure?data=nine-points&k=3&step=last&lang=zh")
        settle(page)
        assert "3" in narration(page)
        page.goto("/practice/assign")
        page.wait_for_selector("form.problem")
        assert "seed=" in page.url
        page.goto("/lessons/pam-ten-points#better")
        wait_for_moment(page, 0, 2)


def test_python_outlasts_a_new_page_a_reload_and_a_stopped_service_worker(page, site):
    page.goto(f"/{TYPED_POINTS}")
    settle(page)
    devtools = page.context.new_cdp_session(page)

    def pythons():
        targets = devtools.send("Target.getTargets")["targetInfos"]
        return {target["targetId"] for target in targets if target["type"] == "shared_worker"}

    before = pythons()
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    page.keyboard.press("End")
    expect(page.locator("#narration")).to_contain_text("No swap lowers the cost")
    page.reload()
    settle(page)
    page.goto("/practice/cases?seed=3")
    page.go_back()
    settle(page)
    assert pythons() == before != set()


def test_data_stay_in_the_browser_and_two_pythons_lose_nothing(browser, site):
    with visitor(browser, site) as context:
        context.add_init_script(NO_SHARED_WORKER)
        tabs = [context.new_page(), context.new_page()]
        for tab in tabs:
            tab.goto("/data")
            wait_until_kept(tab)
        already_asked = len(site.requests())
        for tab, name in zip(tabs, ["Ana", "Bo"], strict=True):
            test_data_page.choose(tab, table(name))
        links = [tab.locator("[data-start]", has_text="PAM").get_attribute("href") for tab in tabs]
        tabs[1].close()
        page = tabs[0]
        page.locator("[data-start]", has_text="PAM").click()
        settle(page)  # This page has started a third Python.
        expect(page).to_have_title(re.compile("homework.csv"))
        assert "Bo23" in fetched(page, f"../api/pam/clusters.csv?{urlsplit(links[1]).query}")
        use_tool(page, "#downloads > summary")
        with page.expect_download() as download:
            page.get_by_role("link", name="The data, with the cluster of each point").click()
        assert "Ana23" in download.value.path().read_text("utf-8")
        own_file = re.compile(r"[^?]*(/service-worker\.js|\?v=[0-9a-f]{16})")
        assert all(map(own_file.fullmatch, site.requests()[already_asked:]))


def test_share_says_when_a_link_works_only_in_this_browser(page, site):
    run = upload(page, "Cy")
    page.get_by_role("button", name="Share").click()
    expect(page.locator("[data-invitation]")).to_contain_text("work only in this browser")
    expect(page.locator("[data-invitation]")).to_contain_text("save a copy")
    expect(page.locator("#share :is(#moment-link, #snippet, img):visible")).to_have_count(0)
    page.goto(f"/analyse/choose-k?{re.search('data=[0-9a-f]{32}', run)[0]}&k_to=3")
    page.wait_for_selector("#results")
    page.get_by_role("button", name="Share").click()
    expect(page.locator("[data-invitation]")).to_contain_text("send them your data")
    expect(page.locator("#share")).not_to_contain_text(re.compile("save a copy", re.I))
    page.goto("/explore/pam?data=points~x_y~1_2~3_4&k=1")
    settle(page)
    page.get_by_role("button", name="Share").click()
    assert page.input_value("#moment-link").startswith(f"{site.root}explore/pam?data=points")
    expect(page.locator("[data-invitation]")).not_to_contain_text("only in this browser")
    expect(page.locator("#snippet")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as one file").click()
    assert "packed-runs" in download.value.path().read_text("utf-8")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download slides").click()
    assert b"ppt/slides/slide1.xml" in download.value.path().read_bytes()


def test_the_chosen_language_is_remembered(page):
    page.goto("/")
    page.click("nav summary")
    page.click("[data-language=sr]")
    wait_until_kept(page)
    for link in ("/practice", "/practice/assign?seed=1"):
        page.goto(link)
        expect(page.locator("html")).to_have_attribute("lang", "sr-Latn")
    page.click("nav summary:has-text('SR')")
    page.click("[data-language=en]")
    wait_until_kept(page)


def test_a_posted_form_opens_its_page_in_a_new_tab(page):
    page.goto("/exams?seed=kept-secret&kind=assign")
    with page.expect_popup() as opened:
        page.click("[name=output][value=key]")
    expect(opened.value.locator("main")).to_contain_text("kept-secret")


def test_the_instructors_large_table_opens(page):
    page.goto("/lessons")
    page.get_by_role("link", name="towns.csv").click()
    settle(page)
    assert "town" in narration(page)


def test_another_site_can_embed_a_run(browser, site, built):
    (built / PREFIX / "course.html").write_text(
        f'<iframe src="{site.root}embed/pam" width=900 height=680></iframe>'
    )
    elsewhere = site.root.replace("127.0.0.1", "localhost")
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.goto(f"{elsewhere}course.html")
        embedded = page.main_frame.child_frames[0]
        settle(embedded)
        embedded.click("[data-action=next]")
        wait_for_moment(embedded, 0, 1)


def test_a_sentence_says_why_a_file_or_plain_http_cannot_work(browser, built):
    folder = built / PREFIX
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((folder / "index.html").as_uri())
        expect(page.get_by_role("alert")).to_contain_text("cannot be opened as a file")
        # Playwright answers this address itself, so nothing is sent anywhere.
        context.route("**/*", lambda route: route.fulfill(path=folder / "lessons/index.html"))
        page.goto("http://school.test/lessons/?lang=pt")
        expect(page.get_by_role("alert")).to_contain_text("https://")
        expect(page.locator("main:visible")).to_have_attribute("lang", "pt-BR")


def files_with(folder, sentence):
    contents = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    contents |= {
        path: gzip.decompress(data) for path, data in contents.items() if data.startswith(b"\x1f\x8b")
    }
    return [path.name for path, content in contents.items() if sentence.encode() in content]


def test_homework_answers_are_nowhere_until_a_rebuild_with_them_replaces_the_site(
    browser, built, course, tmp_path
):
    folder = shutil.copytree(built / PREFIX, tmp_path / PREFIX)
    assert files_with(folder, OUR_ANSWER) == files_with(folder, OWN_ANSWER) == []
    with serving_files(tmp_path) as site, visitor(browser, site) as context:
        page = context.new_page()
        page.goto("/lessons/shops")
        wait_until_kept(page)
        build_site(folder, "--lessons", course, "--homework-answers")
        assert files_with(folder, OUR_ANSWER)
        page.reload()
        expect(page.locator(".worked")).to_contain_text(OWN_ANSWER, timeout=PATIENCE_MS)
        site.stop()
        assert OWN_ANSWER in fetched(page, "shops?made-by=python")


def test_firefox_and_webkit_open_a_deep_link_and_keep_a_file(other_browser, site, tmp_path):
    window = other_browser
    window.open(site.root + TYPED_POINTS)
    window.settle()
    window.press(Keys.END)
    window.wait_until("() => document.querySelector('#narration').textContent.includes('No swap lowers')")

    def follow(selector):
        """After Selenium's own click, Firefox does not keep the page for Back, and so stops its Python."""
        window.evaluate("(link) => link.click()", window.find(selector))

    follow("nav a[href$=practice]")
    follow("a[href*='practice/assign']")
    window.find("form.problem")
    follow("nav a[href$=data]")
    (tmp_path / "mine.csv").write_text(table("Di"), "utf-8")
    window.find("#file").send_keys(str(tmp_path / "mine.csv"))
    follow("[data-start]")
    window.settle()
    window.driver.refresh()
    window.settle()
    assert "mine.csv" in window.driver.title


def test_a_lesson_with_a_mistake_stops_the_build_with_its_place(tmp_path, capsys):
    (tmp_path / "course/broken").mkdir(parents=True)
    (tmp_path / "course/broken/lesson.toml").write_text("[passages.start]\nshow = \n")
    assert main(["site", str(tmp_path / "site"), "--lessons", str(tmp_path / "course")]) == 2
    assert "broken/lesson.toml" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
