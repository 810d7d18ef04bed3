import re
from urllib.parse import unquote, urldefrag, urljoin

import pytest
from bs4 import BeautifulSoup

from clusterwalk_app.features.manual.pages import contents, files

PAGES = [address for address in files() if not address.endswith(".png")]


def soup_of(client, address):
    response = client.get(address)
    assert response.status_code == 200, address
    return BeautifulSoup(response.text, "html.parser")


@pytest.mark.parametrize("address", PAGES)
def test_every_link_and_picture_of_a_page_opens(client, address):
    here = f"http://localhost/{address}"
    article = soup_of(client, here).article
    targets = {urljoin(here, tag.get("href") or tag["src"]) for tag in article.find_all(["a", "img"])}
    assert [target for target in targets if "127.0.0.1" in target] == []
    for target in (target for target in targets if target.startswith("http://localhost/")):
        page, heading = urldefrag(target)
        if heading:
            assert soup_of(client, page).find(id=unquote(heading)), target
        else:
            assert client.get(page).status_code == 200, target


def test_the_contents_list_every_page():
    listed = [link.target for links in contents().values() for link in links]
    assert sorted(["manual", *listed]) == sorted(PAGES)


def test_every_picture_is_used_and_described(client):
    pictures = [image for address in PAGES for image in soup_of(client, f"/{address}").article("img")]
    assert all(image["alt"] for image in pictures)
    assert {re.sub(r"^[./]+", "", image["src"]) for image in pictures} == files().keys() - set(PAGES)


@pytest.mark.parametrize("name", ["nothing", "pam.md", "reference", "..%2FREADME", "pictures/none.png"])
def test_another_address_is_not_found(client, name):
    assert client.get(f"/manual/{name}").status_code == 404


def test_a_reader_of_another_language_is_told_that_it_is_in_english(client):
    page = soup_of(client, "/manual/pam?lang=pt")
    assert page.article["lang"] == "en"
    assert "inglês" in page.select_one(".notice").text
