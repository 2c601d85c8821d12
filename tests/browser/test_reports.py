"""The pages that `grade` writes, on a phone, from work that tries to run and to load things."""

import base64

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image

from tests.course.classroom import Classroom, as_bytes, cell_named, done
from tests.course.test_feedback import encoded

PAGES = ["feedback/ann.html", "written.html", "summary.html"]
RUN, ELSEWHERE = "window.ran=1", "https://example.invalid"
VECTOR = f'<svg xmlns="http://www.w3.org/2000/svg" onload="{RUN}"><image href="{ELSEWHERE}"/></svg>'
ANSWER = rf"""
# Mine
<script>{RUN}</script> <img src="x" onerror="{RUN}"> <svg onload="{RUN}"></svg>
</div></style><style>@import "{ELSEWHERE}/a.css";</style> <iframe src="{ELSEWHERE}"></iframe>
<meta http-equiv="refresh" content="0;url={ELSEWHERE}"> [link](javascript:{RUN}) <{ELSEWHERE}>

![outside]({ELSEWHERE}/a.png) ![local](plot.png) ![vector](attachment:v.svg)
![" onload="{RUN}](attachment:p.png)

$\href{{javascript:{RUN}}}{{x}}$ $\text{{</math><img src=x onerror={RUN}>}}$
$\color{{red;background:url({ELSEWHERE})}} x$ ${"a + " * 40} b$ {"long" * 50} HALF

$$\left( \begin{{matrix}} 1 \\ 2 \\ 3 \\ 4 \end{{matrix}} \right) = {"x + " * 40} 1$$

{"| heading " * 12}|
{"|---" * 12}|
{"| 0.12345 " * 12}|
"""


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    room = Classroom(tmp_path_factory.mktemp("class"))
    notebook = done(
        "ann",
        written=ANSWER,
        score_without_w=f"score = '<img src={ELSEWHERE} onerror={RUN}>'",
        rbf_table=f"def rbf(A, B, gamma):\n    raise ValueError('<script>{RUN}</script>')",
        both_bounds="bounds = lambda *_: np.full((20, 20), 1 / 3)",
    )
    cell_named(notebook, "written").attachments = {
        "v.svg": {"image/svg+xml": base64.b64encode(VECTOR.encode()).decode()},
        "p.png": {"image/png": encoded(Image.new("RGB", (900, 30)))},
    }
    content = as_bytes(notebook).replace(b"HALF", rb"\ud800")
    room.grade({"ann.ipynb": content, f"{'long' * 30}.ipynb": b"{"})
    return room.out


@pytest.fixture(scope="module")
def phone(browser):
    """It is offline, and lists the requests that it would have made."""
    page = browser.new_page(viewport={"width": 390, "height": 800}, offline=True)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    return page, requests


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_inert_and_readable_on_a_phone(phone, marks, tmp_path, name):
    page, requests = phone
    # Without its policy, so that this tests the first line of defence and not the second.
    text = (marks / name).read_text("utf-8").replace("Content-Security-Policy", "")
    (path := tmp_path / "page.html").write_text(text, "utf-8")
    requests.clear()
    page.goto(path.as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("window.ran") is None
    assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
    assert page.locator("body :is(script, style, svg, iframe, meta), .answer a").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []


def test_the_policy_stops_a_script_and_allows_the_picture_and_the_font(phone, marks, tmp_path):
    page, _ = phone
    text = (marks / "written.html").read_text("utf-8") + f"<script>{RUN}</script>"
    (path := tmp_path / "page.html").write_text(text, "utf-8")
    page.goto(path.as_uri())
    assert page.evaluate("window.ran") is None
    assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [900]
    fonts = "document.fonts.ready.then(fonts => [...fonts].map(font => font.status))"
    assert page.evaluate(fonts) == ["loaded"]
    bracket, matrix = (page.locator(f"math[display] {tag}").first for tag in ("mo", "mtable"))
    assert bracket.bounding_box()["height"] > 0.9 * matrix.bounding_box()["height"]
