"""What axe finds wrong with a page."""

from axe_playwright_python.sync_playwright import Axe


def serious_faults(page, within=None):
    """The first few elements that break each of axe's serious rules."""
    # A box that is still fading in would have too little contrast.
    page.add_style_tag(content="* { transition: none !important; }")
    violations = Axe().run(page, context=within).response["violations"]
    return {
        violation["id"]: [node["html"][:120] for node in violation["nodes"][:3]]
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    }
