import io
import socket
from pathlib import Path

import pytest

from cardprint.web.guard import MOST_BYTES


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "cards.example:8000"},
        {"Host": "localhost:8001"},
        {"Origin": "http://cards.example"},
        {"Origin": "http://localhost:8001"},
        {"Origin": "null"},
    ],
)
def test_another_host_or_origin_is_refused_and_learns_no_token(site, headers):
    for response in (
        site.client.get("/print/rules", headers=headers),
        site.client.post("/print/rules", headers=headers, data={"token": site.token}),
    ):
        assert response.status_code == 403 and site.token not in response.text
    assert not site.worker.tasks


@pytest.mark.parametrize("sent", [{}, {"token": ""}, {"token": "sté"}])
def test_no_form_works_without_its_token(site, sent):
    posts = [rule for rule in site.app.url_map.iter_rules() if "POST" in rule.methods]
    assert posts
    for rule in posts:
        address = rule.build(dict.fromkeys(rule.arguments, "1"))[1]
        assert site.client.post(address, data=sent).status_code == 403, address
    assert not site.worker.tasks and not list(Path().iterdir())


def test_nothing_outside_the_output_is_served(site):
    Path("output").mkdir()
    Path("club.toml").write_text('name = "Private"')
    Path("output/mine.csv").write_text("a,b")
    Path("output/link.csv").symlink_to(Path("club.toml").absolute())
    assert site.get("/output/mine.csv").text == "a,b"
    for path in ("../club.toml", "%2e%2e/club.toml", "link.csv", Path("club.toml").absolute(), "", "a%00"):
        response = site.get(f"/output/{path}")
        assert response.status_code == 404 and "Private" not in response.text, path


def test_a_saved_page_cannot_act_as_ours(site):
    Path("output").mkdir()
    Path("output/week.html").write_text("<script></script>")
    assert site.get("/output/week.html").headers["Content-Security-Policy"] == "sandbox allow-scripts"


def test_an_upload_over_the_limit_is_refused_in_words(site):
    response = site.post("/print/solve", text=(io.BytesIO(bytes(MOST_BYTES)), "deal.txt"))
    assert response.status_code == 413 and "over 20 MB" in response.text


def test_a_port_in_use_is_refused(cardprint):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cardprint("serve --no-browser --port", taken.getsockname()[1])
    assert result.status == 2 and "Leave --port out" in result.err
