"""An exercise in the page, as a reader handles it."""

import re

from playwright.sync_api import expect


class Card:
    def __init__(self, page, name):
        page.locator(f".tag_answer-{name}").scroll_into_view_if_needed()
        self.page, self.all = page, page.locator(f".tag_answer-{name} .svm-answer")
        self.editor = self.all.get_by_role("textbox", name=re.compile("Your answer to Exercise"))
        self.verdict = self.all.locator("[data-part=verdict]")
        self.editor.wait_for()

    def button(self, name):
        return self.all.get_by_role("button", name=name, exact=True)

    def write(self, code):
        self.editor.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def check(self, code):
        self.write(code)
        self.button("Check").click()
        expect(self.verdict).not_to_have_text("Checking…")
        return self.verdict.inner_text()
