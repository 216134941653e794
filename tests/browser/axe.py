"""axe-core, which finds what keeps a page from people with a screen reader or weak eyes."""

import os
from pathlib import Path

import pytest

_PACKAGES = Path(__file__).parents[1] / "javascript/node_modules"
_NOT_INSTALLED = "This test needs {}. Run: npm --prefix tests/javascript ci"
WCAG_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]

_RUN = """async ([within, tags]) => {
    // JupyterLab's body has no height, so axe would take all text for hidden and judge no colour.
    const { overflow } = document.body.style;
    document.body.style.overflow = "visible";
    const { violations } = await axe.run(within ?? document, {
        runOnly: tags, resultTypes: ["violations"], preload: false,
    });
    document.body.style.overflow = overflow;
    return violations.flatMap(({ id, nodes }) => nodes.map((node) =>
        `${id}: ${node.html.slice(0, 160)} ${[...node.any, ...node.all][0]?.message ?? ""}`));
}"""


def npm_script(path):
    """The text of a file in one of the packages of `tests/javascript`."""
    if not (_PACKAGES / path).exists():
        give_up = pytest.fail if os.environ.get("RD_REQUIRE_BROWSER") else pytest.skip
        give_up(_NOT_INSTALLED.format(path))
    return (_PACKAGES / path).read_text(encoding="utf-8")


def violations(page, within=None):
    """A line for each breach of WCAG 2.1 AA in a page, or in the parts that a selector finds."""
    if not page.evaluate("'axe' in window"):
        # A script tag would be refused by a page's content security policy.
        page.evaluate(f"() => {{ {npm_script('axe-core/axe.min.js')}\n}}")
    return page.evaluate(_RUN, [within, WCAG_AA])
