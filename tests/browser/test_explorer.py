import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    PHONE,
    markers_drawn,
    narration,
    never_answer,
    position_on_plot,
    settle,
    use_tool,
    wait_for_moment,
)
from tests.support.links import FIVE_OBJECTS_PAGE, TEN_POINTS_PAGE
from tests.support.server import serving


def opened(page, link=TEN_POINTS_PAGE):
    page.goto(link)
    settle(page)
    return page


def change(page, name, value):
    page.fill(f"#set-{name}", value)
    page.press(f"#set-{name}", "Enter")


def test_one_click_from_home_then_the_keys(page):
    page.goto("/")
    page.click("text=Start with the ten-point demo")
    settle(page)
    assert "metric=manhattan&medoids=X2,X8" in page.url
    expect(page.locator("#player")).to_have_attribute("data-depth", "steps")
    page.get_by_role("button", name="Every detail").click()
    settle(page)
    keys = [("ArrowRight", 0, 1), ("ArrowDown", 1, 0), ("ArrowLeft", 0, 2), ("ArrowUp", 0, 0), ("End", 4, 0)]
    for key, step, beat in keys:
        page.keyboard.press(key)
        wait_for_moment(page, step, beat)
    assert "No swap lowers the cost" in narration(page)
    assert "the cost is 18" in narration(page)
    expect(page.locator(".pseudocode [aria-current]")).to_have_text(
        "Stop; each point stays with its nearest medoid"
    )


def test_quick_keys_are_all_counted(page):
    opened(page)
    for _ in range(12):
        page.keyboard.press("ArrowRight")
    wait_for_moment(page, 1, 9)


def test_a_distance_opens_and_is_drawn_with_a_right_angle(page):
    number = opened(page).locator("[data-panel=distances] td button").first
    number.click()
    expect(page.locator("[data-part=explanation]")).to_have_text("d(X1, X2) = |2−3|+|6−4| = 3")
    path = page.get_attribute(".overlay polyline", "points")
    start, corner, end = ([float(value) for value in point.split(",")] for point in path.split())
    assert (start[1], corner[0]) == (corner[1], end[0])
    assert start != corner != end


def test_rows_and_points_light_each_other(page):
    opened(page).hover("tr:has(th:text-is('X9'))")
    ring = page.locator(".overlay circle").bounding_box()
    centre = [ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2]
    assert centre == pytest.approx(position_on_plot(page, 8, 5), abs=1)
    page.mouse.move(*position_on_plot(page, 4, 7))
    expect(page.locator("tr.lit th")).to_have_text("X4")


def test_any_cell_opens_and_the_link_reload_and_back_follow(page):
    opened(page, TEN_POINTS_PAGE + "&step=1&beat=17").click("[data-go='leaving=X8&entering=X7']")
    expect(page.locator("[data-panel=sum] .total")).to_contain_text("X8 itself +1")
    page.click("text=show as totals")
    expect(page.locator("[data-panel=sum] .total")).to_contain_text("22 − 20 = +2")
    page.reload()
    expect(page.locator("[data-panel=sum] .total")).to_contain_text("22 − 20 = +2")
    page.go_back()
    expect(page.locator("[data-panel=sum] .total")).to_contain_text("X8 itself +1")
    page.click("text=Make this swap instead")
    wait_for_moment(page, 2, 0)
    assert "from 20 to 22" in narration(page)
    assert "swaps=1:X8:X7" in page.url
    page.go_back()
    wait_for_moment(page, 1, 17)
    assert "swaps" not in page.url


def test_the_matrix_and_the_cost_are_a_click_away(page):
    opened(page, FIVE_OBJECTS_PAGE + "&step=last").click("button:has-text('distances')")
    assert page.locator("[data-panel=matrix] tbody tr").nth(1).inner_text().split() == list("B10243")
    page.click(".readout:has-text('cost 5')")
    expect(page.locator("[data-panel=cost] tbody td")).to_have_text(["7", "5"])
    expect(page.locator("[data-panel=cost] .point:visible")).to_have_count(2)


def test_playing_and_dragging(page):
    opened(page, FIVE_OBJECTS_PAGE + "&step=3&beat=4").select_option("[data-part=speed]", "16")
    page.click("[data-action=play]")
    wait_for_moment(page, 4, 0)
    expect(page.locator("[data-action=play]")).to_have_text("Play")
    bar = page.locator(".timeline").bounding_box()
    page.mouse.move(bar["x"] + bar["width"] / 2, bar["y"] + 10)
    page.mouse.down()
    page.mouse.move(bar["x"] + 1, bar["y"] + 10, steps=4)
    wait_for_moment(page, 0, 0)


def test_a_bad_setting_gets_a_sentence_and_the_rest_stay(page):
    change(opened(page), "k", "11")
    expect(page.locator("#error-k")).to_contain_text("11")
    assert (page.input_value("#set-k"), page.input_value("#set-medoids")) == ("11", "X2,X8")
    change(page, "k", "3")
    expect(page.locator("#narration")).to_contain_text("3 medoids")
    assert "k=3&metric=manhattan&step=0" in page.url
    expect(page.locator("#error-k")).to_be_hidden()


def test_a_bad_link_can_be_mended_on_the_page(page):
    page.goto("/explore/pam?data=ten-points&k=2&medoids=X2,X99")
    expect(page.locator("#error-medoids")).to_contain_text("X99")
    change(page, "medoids", "X2,X9")
    expect(page.locator("#narration")).to_contain_text("X2 and X9")


def test_the_start_can_be_clicked_or_chosen(page):
    opened(page).click("#pick-medoids")
    for x, y, names in [(6, 2, "X5"), (3, 8, "X5,X3")]:
        page.mouse.move(*position_on_plot(page, x, y))
        page.wait_for_selector(f".hovertext:has-text('{names[-2:]}')")
        page.mouse.down()
        page.mouse.up()
        expect(page.locator("#set-medoids")).to_have_value(names)
    expect(page.locator("#narration")).to_contain_text("as given: X3 and X5")
    page.select_option("#set-init", "build")
    expect(page.locator("#narration")).to_contain_text("BUILD first picks")


def test_a_click_straight_after_a_move_hits_the_point_under_it(page):
    opened(page).click("#pick-medoids")
    passed, clicked = position_on_plot(page, 6, 2), position_on_plot(page, 3, 8)
    page.mouse.move(*passed)
    page.mouse.click(*clicked)
    expect(page.locator("#set-medoids")).to_have_value("X3")


def test_a_figure_drawn_ahead_is_the_one_that_its_link_draws(page):
    shown = "JSON.stringify(document.querySelector('.plot .js-plotly-plot:not(.spare)').layers)"
    opened(page, TEN_POINTS_PAGE + "&step=1&beat=3")
    for key, beat in [("ArrowRight", 4), ("ArrowRight", 5), ("ArrowLeft", 4), ("ArrowLeft", 3)]:
        page.wait_for_selector(".plot .spare .point", state="attached")
        page.keyboard.press(key)
        wait_for_moment(page, 1, beat)
        expect(page.locator(".plot .js-plotly-plot:visible")).to_have_count(1)
        fresh = opened(page.context.new_page(), page.url)
        assert page.evaluate(shown) == fresh.evaluate(shown)
        fresh.close()


def test_the_frames_around_one_that_is_being_read_are_fetched_ahead(page):
    page.goto(TEN_POINTS_PAGE + "&step=1&beat=3")
    page.wait_for_function(
        """() => [[1, 4], [2, 0], [1, 2], [1, 0]].every(([step, beat]) =>
            performance.getEntriesByType("resource").some(({ name }) => {
                const asked = new URL(name).searchParams;
                return asked.get("step") === String(step) && asked.get("beat") === String(beat);
            }))"""
    )


def test_a_moment_past_the_end_opens_the_end(page):
    page.goto(TEN_POINTS_PAGE + "&step=99&beat=99")
    wait_for_moment(page, 4, 0)


def test_a_heat_map_cell_opens_its_swap(page):
    opened(page, "/explore/pam?data=blobs&n=600&k=3&step=1")
    assert markers_drawn(page.locator("[data-part=plot]")) >= 600
    page.locator(".heat").hover(position={"x": 200, "y": 12})
    swap = page.locator(".heat .hovertext").text_content().split(":")[0]
    leaving, entering = (name.strip("\u2068\u2069") for name in swap.split(" → "))
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#narration")).to_contain_text(f"If point {entering} replaces point {leaving}")


def test_a_long_run_shows_its_start_and_can_be_cancelled(page):
    page.route("**/api/pam/steps?*", never_answer)
    page.goto(TEN_POINTS_PAGE)
    wait_for_moment(page, 0, 0)
    page.click("[data-action=cancel]")
    expect(page.locator("[data-action=resume]")).to_be_visible()
    page.click("[data-action=next]")
    wait_for_moment(page, 0, 1)


def test_the_plot_follows_the_colour_scheme(page):
    background = "document.querySelector('[data-part=plot] .js-plotly-plot')._fullLayout.paper_bgcolor"
    assert opened(page).evaluate(background) == "rgb(255, 255, 255)"
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".plot .main-svg").first).to_have_css("background-color", "rgb(26, 32, 41)")


def test_a_phone_needs_no_sideways_scrolling(page):
    page.set_viewport_size(PHONE)
    opened(page, TEN_POINTS_PAGE + "&step=1&beat=8")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_an_open_page_carries_on_after_a_restart(page, tmp_path):
    with serving(tmp_path) as first:
        opened(page, first.url + TEN_POINTS_PAGE + "&step=1&beat=3")
    page.keyboard.press("End")
    expect(page.locator("[data-part=problem]")).to_contain_text("Trying again")
    with serving(tmp_path, "--port", first.url.rpartition(":")[2]):
        wait_for_moment(page, 4, 0)
        expect(page.locator("[data-part=problem]")).to_be_hidden()


def test_enter_hands_the_arrow_keys_back_unless_the_value_is_refused(page):
    change(opened(page), "k", "99")
    expect(page.locator("#error-k")).to_contain_text("99")
    expect(page.locator("#set-k")).to_be_focused()
    change(page, "k", "3")
    expect(page.locator("#narration")).to_contain_text("3 medoids")
    page.keyboard.press("ArrowRight")
    wait_for_moment(page, 0, 1)


def test_what_is_typed_while_a_run_opens_is_kept(page):
    opened(page, "/explore/pam?data=blobs&k=3")
    held = []
    page.route("**/explore/pam?*", lambda route: held.append(route), times=1)
    page.fill("#set-n", "60")
    with page.expect_request("**/explore/pam?*"):
        page.keyboard.press("Tab")
    page.keyboard.type("1")
    held[0].continue_()
    page.wait_for_url("**n=60*")
    page.keyboard.type("2\n")
    expect(page.locator("#narration")).to_contain_text("12 medoids")


def test_a_menu_opened_straight_after_typing_stays_open(page):
    opened(page).fill("#set-k", "3")
    page.click("#open-more")
    expect(page.locator("#narration")).to_contain_text("3 medoids")
    expect(page.locator("#set-notation")).to_be_visible()


def test_picking_straight_after_a_new_k_rings_each_pick(page):
    opened(page).fill("#set-k", "3")
    page.click("#pick-medoids")
    expect(page.locator("#narration")).to_contain_text("3 medoids")
    settle(page)
    points = page.locator("[data-part=plot] .point:not(.spare *)")
    before = points.count()
    for count, place in enumerate([(2, 6), (7, 6)], 1):
        page.mouse.click(*position_on_plot(page, *place))
        expect(points).to_have_count(before + count)
    page.mouse.click(*position_on_plot(page, 6, 2))
    expect(page.locator("#narration")).to_contain_text("X1, X5 and X10")
    expect(points).to_have_count(before)


def test_a_zoom_outlasts_a_step_and_ends_with_editing(page):
    ranges = "['xaxis', 'yaxis'].flatMap((a) => document.querySelector('.plot .graph')._fullLayout[a].range)"
    opened(page, TEN_POINTS_PAGE + "&step=1&beat=1")
    page.mouse.move(*position_on_plot(page, 1.6, 8.3))
    page.mouse.down()
    page.mouse.move(*position_on_plot(page, 4.5, 5.5), steps=4)
    page.mouse.up()
    expect(page.locator("[data-part=unzoom]")).to_be_visible()
    zoomed = page.evaluate(ranges)
    page.keyboard.press("ArrowRight")
    wait_for_moment(page, 1, 2)
    assert page.evaluate(ranges) == pytest.approx(zoomed, abs=0.3)
    use_tool(page, "#edit")
    expect(page.locator("[data-part=unzoom]")).to_be_hidden()
    assert page.evaluate(ranges)[1] > 8


def test_a_step_leaves_no_label_behind_for_the_point_that_was_pointed_at(page):
    opened(page, TEN_POINTS_PAGE + "&step=1&beat=1").wait_for_selector(".spare .point", state="attached")
    page.mouse.move(*position_on_plot(page, 4, 7))
    expect(page.locator(".hovertext")).to_have_text("X4x: 4y: 7")
    for beat in (2, 3):
        page.keyboard.press("ArrowRight")
        wait_for_moment(page, 1, beat)
        page.mouse.move(5, 5)
        page.wait_for_selector(".spare .point", state="attached")
    expect(page.locator(".hovertext, .lit")).to_have_count(0)


def test_zoom_out_is_offered_for_as_long_as_the_zoom_lasts(page):
    opened(page, "/explore/pam?data=blobs&k=3")
    page.mouse.move(300, 300)
    page.mouse.down()
    page.mouse.move(500, 500, steps=4)
    page.mouse.up()
    page.keyboard.press("ArrowRight")
    wait_for_moment(page, 0, 1)
    expect(page.locator(".unzoom")).to_be_visible()
    change(page, "n", "400")
    expect(page.locator(".unzoom")).to_be_hidden()


def test_a_short_window_keeps_the_lit_line_in_sight(page):
    page.set_viewport_size({"width": 1366, "height": 650})
    opened(page, "/explore/clara?data=thousand&step=2")
    expect(page.locator(".pseudocode [aria-current]")).to_be_in_viewport(ratio=1)


def test_a_phone_shows_each_objects_term_of_a_swap(page):
    page.set_viewport_size(PHONE)
    opened(page, f"{TEN_POINTS_PAGE}&step=1&beat=6")
    table = page.locator(".scroll:has(.case)")
    assert table.evaluate("box => box.scrollWidth - box.clientWidth") == 0


def test_names_like_plotlys_templates_are_shown_and_picked_as_they_are(page, server):
    table = b'name,x,a%{y}\n%{x},0,0\n"a,b",4,4\nc,1,0\nd,5,4\n'
    file = {"name": "odd.csv", "mimeType": "text/csv", "buffer": table}
    data = page.request.post(f"{server}/api/datasets", multipart={"file": file}).json()["id"]
    opened(page, f"/explore/pam?data={data}&k=2&medoids=c,d")
    expect(page.locator(".plot .ytitle:visible")).to_have_text("a%{y}")
    page.click("#pick-medoids")
    for name, place in {"%{x}": (0, 0), "a,b": (4, 4)}.items():
        page.mouse.move(*position_on_plot(page, *place))
        expect(page.locator(".plot .hovertext .line").first).to_have_text(name)
        page.mouse.down()
        page.mouse.up()
    expect(page.locator("#narration")).to_contain_text("%{x} and a,b")
