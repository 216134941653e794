"""The static site in Spanish and Arabic."""

import re

import pytest
from playwright.sync_api import expect

import rd_widgets as rd
from rd_widgets.common.text import say
from tests.browser.axe import violations
from tests.browser.lab import LAPTOP, PATIENCE
from tests.browser.site import languages_sent
from tests.browser.test_access import choose
from tests.other_languages import words

FIRST_STEPS = rd.load_course("first-python").exercise("first_steps")


def test_the_first_page_follows_the_link_and_then_the_browser(browser, host):
    with browser.new_context(viewport=LAPTOP, locale="es-MX") as context:
        page = context.new_page()
        for link, code, direction in (("?language=ar", "ar", "rtl"), ("", "es", "ltr")):
            host.sent.clear()
            page.goto(f"{host.link}index.html{link}")
            door = page.get_by_role("link", name=words(code, say("site_page.door_beginner")))
            expect(door).to_have_attribute("href", re.compile(f"first-python&?{link[1:]}$"))
            expect(page.locator(f"html[lang={code}][dir={direction}]")).to_be_attached()
            assert languages_sent(host) == {code}
            for theme in ("light", "dark"):
                page.emulate_media(color_scheme=theme)
                assert violations(page) == []


@pytest.mark.long
def test_a_language_changes_in_mid_exercise_and_is_kept_for_offline(visit, host):
    tab = visit("?mission=first_steps&language=es", wait=False)
    tab.page.get_by_label(words("es", say("my_work.name"))).fill("Zoë")
    expect(tab.page.locator(".rd-dialog")).to_have_attribute("lang", "es")
    tab.page.keyboard.press("Enter")
    tab.wait_until_open()
    bar, panel = tab.page.locator("#rd-site-bar"), tab.panel().root
    expect(panel).to_contain_text(words("es", FIRST_STEPS.title))
    expect(bar).to_contain_text(words("es", say("site_page.offline_ready")), timeout=PATIENCE)
    assert languages_sent(host) == {"es"}

    assert violations(tab.page) == []

    host.stop()
    choose(tab.panel(), "language", "ar")
    expect(panel.locator(".rd-settings")).to_contain_text(words("es", say("access.language_waits")))
    expect(panel).to_have_attribute("lang", "es")
    host.start()
    expect(panel).to_contain_text(words("ar", FIRST_STEPS.title))
    expect(bar).to_contain_text(words("ar", say("site_page.my_work")))
    expect(bar).to_have_attribute("dir", "rtl")

    host.stop()
    tab.follow(f"{host.link}index.html?puzzle=leapfrog&language=ar", wait=False)
    tab.page.locator(".rd-dialog[dir=rtl]").get_by_role("button", name="Zoë").click()
    tab.wait_until_open()
    expect(tab.panel().root).to_contain_text(words("ar", rd.load_puzzle("leapfrog").title))
    expect(bar).to_contain_text(words("ar", say("site_page.my_work")))
