"""Whether the formulas of a page that is already open fit its width."""

MISFITS = """async () => {
  // A resize is seen after one frame, and answered in the next.
  for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
  await document.fonts.ready;
  const edges = element => element.getBoundingClientRect();
  const fault = formula => {
    if (!formula.querySelector('mjx-assistive-mml math')) return 'has no MathML';
    const ink = edges(formula.querySelector('mjx-math'));
    const display = formula.closest('div.math');
    if (!display) {
      const text = formula.closest('p, li');
      return text && ink.right > edges(text).right + 1 && 'sticks out of its paragraph';
    }
    if (formula.scrollWidth > formula.clientWidth + 1) return 'scrolls';
    const right = Math.min(edges(display).right, innerWidth) + 1;
    if (ink.left < edges(display).left - 1 || ink.right > right) return 'is cut off';
    const number = display.querySelector('.eqno');
    if (number && edges(number).left < ink.right && edges(number).top < ink.bottom - 1)
      return 'meets its number';
    if (number && edges(number).right > right) return 'has its number cut off';
    return display.clientWidth > 600 && formula.querySelector('mjx-linebox')
      && 'is too wide for a notebook, or still broken for a phone';
  };
  return [...document.querySelectorAll('mjx-container')].filter(fault)
    .map(formula => `${formula.querySelector('math')?.textContent} ${fault(formula)}`);
}"""


def misfits(page, width):
    """Give the page this width, and describe each formula that is then not wholly in view."""
    page.set_viewport_size({"width": width, "height": 800})
    return page.evaluate(MISFITS)
