"""What axe finds wrong with a page."""

from axe_playwright_python.base import AXE_SCRIPT

# Measuring the contrast of every word and symbol would take most of the time. It depends only on
# the text's look and on what lies behind it, so a few elements of each such kind are measured.
RUN_AXE = """async (within) => {
  const root = within ? document.querySelector(within) : document;
  const behind = new Map([[null, ""]]), counts = new Map();
  for (const element of document.querySelectorAll("*")) {
    const { backgroundColor, backgroundImage, opacity, color, fontSize, fontWeight } =
      getComputedStyle(element);
    const layer = [backgroundColor, backgroundImage, opacity].join();
    const clear = layer === "rgba(0, 0, 0, 0),none,1";
    behind.set(element, behind.get(element.parentElement) + (clear ? "" : layer));
    const hasText = [...element.childNodes].some(
      (node) => node.nodeType === Node.TEXT_NODE && /[\\p{L}\\d]/u.test(node.data));
    let measured = false;
    if (hasText && root.contains(element) && element.checkVisibility({visibilityProperty: true})) {
      const { tagName, classList, parentElement } = element;
      const kind = [parentElement.classList, tagName, classList, color, fontSize, fontWeight]
        .join() + behind.get(element);
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      measured = counts.get(kind) <= 2;
    }
    element.toggleAttribute("data-measured", measured);
  }
  axe.configure({ rules: [{ id: "color-contrast", selector: "[data-measured]" }] });
  const { violations } = await axe.run(root, { resultTypes: ["violations"] });
  return Object.fromEntries(violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => [id, nodes.slice(0, 3).map(({ html }) => html.slice(0, 120))]));
}"""


def serious_faults(page, within=None):
    """The first few elements that break each of axe's serious rules. `within` is a selector."""
    # A box that is still fading in would have too little contrast.
    page.add_style_tag(content="* { transition: none !important; }")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(RUN_AXE, within)
