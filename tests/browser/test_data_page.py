from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import settle, use_tool

TABLE = "Homework\nname;age;x;y\n<img src=x onerror=alert(1)>;30;1,5;2\nB;40;NA;4\nC;20;2;9\nD;25;3;1\n"


def choose(page, text):
    page.set_input_files("#file", {"name": "homework.csv", "mimeType": "text/csv", "buffer": text.encode()})


def test_a_file_is_previewed_corrected_run_and_remembered(page):
    page.goto("/data")
    choose(page, TABLE)
    expect(page.locator("[data-summary]")).to_contain_text("3 features")
    expect(page.locator("#preview .notice")).to_contain_text("labelled −1: B")
    expect(page.locator("#preview tbody th").first).to_have_text("<img src=x onerror=alert(1)>")
    expect(page.locator("#guess-decimal")).to_have_value("comma")
    expect(page.locator("#preview .scatterlayer .point").first).to_be_visible()

    page.get_by_label("How to use the column age").select_option("ignored")
    expect(page.locator("[data-summary]")).to_contain_text("2 features")
    page.select_option("#scale", "zscore")
    page.locator("[data-start][href*=zscore]", has_text="PAM").click()
    settle(page)
    assert "scale=zscore" in page.url

    page.goto("/data")
    page.get_by_role("link", name="homework.csv").click()
    expect(page.get_by_label("How to use the column age")).to_have_value("ignored")
    page.locator("[data-forget]").click()
    expect(page.locator("#recent")).to_be_hidden()


def test_a_file_chosen_before_the_script_has_loaded_is_read_instead_of_the_saved_text(page):
    page.goto("/data")
    page.fill("#typed", "(1,2) (3,4)")
    expect(page.locator("[data-summary]")).to_contain_text("2 features")
    held = []
    page.route("**/plotly.min.js", lambda route: held.append(route))  # The page's script runs after Plotly.
    with page.expect_request("**/plotly.min.js"):
        page.reload(wait_until="commit")
    choose(page, TABLE)
    held[0].continue_()
    expect(page.locator("[data-summary]")).to_contain_text("3 features")
    expect(page.locator("#recent")).to_contain_text("homework.csv")
    expect(page.locator("#typed")).to_have_value("(1,2) (3,4)")


def test_a_refusal_stands_beside_its_control_and_the_text_stays(page):
    page.goto("/data")
    page.fill("#typed", "(1,2) (3,4,5)")
    expect(page.locator("#typed-error")).to_contain_text("Point 2 has 3 coordinates")
    expect(page.locator("#typed")).to_have_value("(1,2) (3,4,5)")

    page.fill("#typed", ",A,B,C\nA,0,5,2\nB,5,0,3\nC,2,4,0")
    expect(page.locator("#reading-error")).to_contain_text("not symmetric")
    page.select_option("#guess-kind", "points")
    assert "data=points" in page.get_by_role("link", name="PAM").get_attribute("href")


def test_a_pasted_exercise_runs_with_the_k_and_the_start_that_it_states(page):
    page.goto("/data")
    page.fill("#typed", (Path(__file__).parents[1] / "data/inputs/homework_line.txt").read_text())
    expect(page.locator("[data-stated]")).to_contain_text("k = 2 and start from A1 and A4")
    page.get_by_role("link", name="PAM").click()
    settle(page)
    assert "k=2" in page.url and "medoids=A1,A4" in page.url


def test_downloads(page):
    page.goto("/explore/pam?data=ten-points&step=1&beat=last")
    settle(page)
    use_tool(page, "#downloads > summary")
    for name, inside in [
        ("The data, with the cluster of each point", b"X10,7,6,"),
        ("The result and every step", b'"swap_costs"'),
        ("This picture: SVG", b">X10"),
        ("This picture: PNG", b"\x89PNG"),
        ("Swap costs: LaTeX", b"\\begin{tabular}"),
        ("Swap costs: CSV", b"+2"),
    ]:
        menu = page.locator("#downloads")
        with page.expect_download() as download:
            menu.get_by_role("link", name=name).or_(menu.get_by_role("button", name=name)).first.click()
        assert inside in download.value.path().read_bytes()


def test_a_saved_picture_of_a_crowd_has_all_its_points(page):
    page.goto("/explore/pam?data=blobs&step=last&beat=last")
    settle(page)
    use_tool(page, "#downloads > summary")
    with page.expect_download() as download:
        page.get_by_role("button", name="This picture: SVG").click()
    assert download.value.path().read_bytes().count(b'class="point ') >= 150


def test_pasted_points_have_no_rows_to_skip_and_their_run_keeps_the_language(page):
    page.goto("/data?lang=sr")
    page.fill("#typed", "A1(2,10) A2(2,5) A3(8,4)")
    expect(page.locator("#guess-kind")).to_be_visible()
    expect(page.locator("#guess-header")).to_have_count(0)
    page.click("[data-start=pam]")
    page.wait_for_url("**/explore/pam?*")
    expect(page.locator("html")).to_have_attribute("lang", "sr-Latn")
