"""What axe finds wrong with a page."""

import json

from axe_playwright_python.base import AXE_SCRIPT

# A box that is still fading in would have too little contrast. As an init script this costs less,
# since the page is then styled once.
NO_TRANSITIONS = """if (!window.noTransitions) {
  (window.noTransitions = new CSSStyleSheet()).replaceSync("* { transition: none !important; }");
  document.adoptedStyleSheets.push(noTransitions);
}"""
# Contrast depends only on the text's look and on what lies behind it, so two elements of each such
# kind are marked to be measured. `counts` says how many of each kind have been, and is kept up.
MARK_SAMPLES = """(root, counts) => {
  const behind = new Map([[null, ""]]);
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
      measured = (counts[kind] = (counts[kind] ?? 0) + 1) <= 2;
    }
    element.toggleAttribute("data-measured", measured);
  }
}"""
# Axe takes time for each element, and most are the usual markup of MathJax and Pygments. What has
# no sample becomes plain text of the same size. Returns the function that puts it back.
SIMPLIFY = """root => {
  const formulas = [...root.querySelectorAll("mjx-container:not(:has([data-measured]))")]
    .map((box) => [box, box.getBoundingClientRect()]);
  const listings = [...root.querySelectorAll(".highlight > pre")];
  const before = [...formulas.map(([box]) => box), ...listings]
    .map((box) => [box, [...box.childNodes], box.style.cssText]);
  for (const [box, { width, height }] of formulas) {
    box.replaceChildren(box.lastChild.textContent);
    box.style.cssText = `display: inline-block; overflow: clip;
      width: ${width}px; height: ${height}px`;
  }
  const isToken = (node) => node.matches?.("span:not([data-measured], :has(*))");
  for (const box of listings)
    box.replaceChildren(...[...box.childNodes].map(
      (node) => node.nodeType === Node.TEXT_NODE || isToken(node) ? node.textContent : node));
  listings.forEach((box) => box.normalize());
  return () => {
    for (const [box, children, style] of before) {
      box.replaceChildren(...children);
      box.style.cssText = style;
    }
  };
}"""
RUN_AXE = f"""async ([within, text]) => {{
  const root = within ? document.querySelector(within) : document;
  const counts = JSON.parse(text);
  ({MARK_SAMPLES})(root, counts);
  axe.configure({{ rules: [{{ id: "color-contrast", selector: "[data-measured]" }}] }});
  const slight = axe._audit.rules.filter(({{ impact }}) => ["minor", "moderate"].includes(impact));
  const rules = Object.fromEntries(slight.map(({{ id }}) => [id, {{ enabled: false }}]));
  const restore = ({SIMPLIFY})(root);
  const {{ violations }} = await axe.run(root, {{ rules, resultTypes: ["violations"] }});
  restore();
  const faults = violations.map(
    ({{ id, nodes }}) => [id, nodes.slice(0, 3).map(({{ html }}) => html.slice(0, 120))]);
  return JSON.stringify([Object.fromEntries(faults), counts]);
}}"""


def serious_faults(page, within=None, passed=None):
    """The first few elements that break each of axe's serious rules. `within` is a selector.

    Pages that share the dictionary `passed` do not measure a kind of text that has passed already.
    """
    passed = {} if passed is None else passed
    if not page.evaluate("'axe' in window"):
        page.evaluate(NO_TRANSITIONS)
        page.evaluate(AXE_SCRIPT)
    faults, counts = json.loads(page.evaluate(RUN_AXE, [within, json.dumps(passed)]))
    if not faults:
        passed.update(counts)
    return faults
