"""What axe finds wrong with a page."""

from axe_playwright_python.base import AXE_SCRIPT

# Axe takes time for each element, and most repeat others. Contrast depends only on the text's look
# and on what lies behind it, so a few elements of each such kind are measured. A formula that has
# none of those is MathJax's usual markup, and stands in as plain text of the same size meanwhile.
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
    const isShown = () =>
      !element.closest("math") && element.checkVisibility({ visibilityProperty: true });
    if (hasText && root.contains(element) && isShown()) {
      const { tagName, classList, parentElement } = element;
      const role = tagName.startsWith("MJX") ? [] : [parentElement.classList, tagName, classList];
      const kind = [role, color, fontSize, fontWeight, behind.get(element)].join();
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      measured = counts.get(kind) <= 2;
    }
    element.toggleAttribute("data-measured", measured);
  }
  axe.configure({ rules: [{ id: "color-contrast", selector: "[data-measured]" }] });
  const formulas = [...root.querySelectorAll("mjx-container:not(:has([data-measured]))")]
    .map((box) => [box, [...box.childNodes], box.style.cssText, box.getBoundingClientRect()]);
  for (const [box, children, , { width, height }] of formulas) {
    box.replaceChildren(children.at(-1).textContent);
    box.style.cssText = `display: inline-block; overflow: clip;
      width: ${width}px; height: ${height}px`;
  }
  const { violations } = await axe.run(root, { resultTypes: ["violations"] });
  for (const [box, children, style] of formulas) {
    box.replaceChildren(...children);
    box.style.cssText = style;
  }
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
