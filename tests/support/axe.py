"""axe-core's verdict on a page."""

from axe_playwright_python.base import AXE_SCRIPT

OPTIONS = {
    'rules': {'target-size': {'enabled': True}},  # WCAG 2.2's rule is the one that is off by default
    'resultTypes': ['violations'],  # describing each element that passes takes longer than checking it
}


def axe_violations(page):
    if not page.evaluate('"axe" in window'):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate('async (options) => (await axe.run(options)).violations', OPTIONS)
