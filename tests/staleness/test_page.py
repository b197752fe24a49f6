"""The HTML report, in a real browser."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from haive_lint.formats.haive.samples import memory

HOSTILE = "</script><img src=x onerror=document.title='owned'> `<b>x</b>` " + "w" * 200
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium is on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, repo, tmp_path):
    notes = {
        "tax": ("verified_at: '2026-05-25'", "# Tax rounding"),
        "rates": ("", "# Exchange rates"),
        "new": ("verified_at: '2026-08-30'", "# Brand new"),
        "odd": ("verified_at: '2026-08-01'", f"# {HOSTILE}\n\nSee [[lost]]."),
    }
    for slug, (header, body) in notes.items():
        repo.write(memory(header, body, f"2026-03-02-gotcha-{slug}"))
    file = tmp_path / "report.html"
    repo.lint("report", "--output", file, "--now", "2026-09-01")
    complaints, contexts = [], []

    def open_page(**options):
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("request", lambda request: request.url == file.as_uri() or complaints.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.goto(file.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


def titles(page):
    return [text.split()[0][:9] for text in page.locator(".notes tbody tr:visible td:nth-child(2)").all_inner_texts()]


def test_it_filters_and_sorts_by_keyboard(visit):
    page = visit()
    assert titles(page) == ["Exchange", "Tax", "</script>", "Brand"]
    page.keyboard.type("/ROUNDING gotcha")
    assert (titles(page), page.inner_text("#shown")) == (["Tax"], "1 of 4")
    page.get_by_role("link", name="Fresh").press("Enter")
    assert titles(page) == ["Brand"]
    page.get_by_label("Filter by state").press("Home")
    page.get_by_role("button", name="Days").press("Enter")
    page.keyboard.press("Space")
    assert titles(page) == ["Brand", "</script>", "Tax", "Exchange"]
    assert page.inner_text("th[aria-sort=ascending]") == "Days"


def test_a_command_can_be_copied(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").first.press("Enter")
    page.get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == "haive-lint verify 2026-03-02-gotcha-rates"


def test_a_notes_text_stays_text_and_fits_a_phone(visit):
    page = visit(viewport={"width": 340, "height": 700})
    assert page.inner_text("#broken h3") == HOSTILE.replace("`", "")
    assert (page.locator("img, #broken b").count(), page.locator("script").count()) == (0, 1)
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_it_is_legible_in_light_and_dark(visit):
    def luminance(colour):
        channels = [int(each) / 255 for each in colour.removeprefix("rgb(").removesuffix(")").split(",")]
        linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]
        return 0.05 + sum(each * weight for each, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))

    page, papers = visit(), {}
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        paper = papers[scheme] = luminance(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        inks = page.locator("body *:visible").evaluate_all("all => all.map(each => getComputedStyle(each).color)")
        assert all(max(ink, paper) / min(ink, paper) >= 4.5 for ink in map(luminance, inks))
    assert papers["dark"] < papers["light"] / 10


def test_it_reads_whole_without_scripts(visit):
    page = visit(java_script_enabled=False)
    assert (len(titles(page)), page.locator("#queue h3").count()) == (4, 2)
    assert page.locator(".filters:visible, .copy:visible").count() == 0
