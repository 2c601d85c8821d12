"""What is wrong with a deck as it is projected, measured in the browser."""

SCREEN = {"width": 1280, "height": 720}
# In pixels of that screen. On a slide as wide as PowerPoint's, 18 of them are 13.5 points.
SMALLEST_TEXT = 17.5

SHOW_EVERYTHING = """
.reveal .slides > section, .reveal .slides section .fragment {
  opacity: 1 !important; visibility: visible !important;
}"""
FAULTS = r"""smallest => [...document.querySelectorAll('.slides > section')].flatMap((slide, n) => {
  const faults = new Set();
  const content = slide.querySelector('.content');
  const room = content.getBoundingClientRect();
  const words = element => element.textContent.trim().slice(0, 40) || element.tagName;
  for (const element of content.querySelectorAll(':not(svg *, mjx-container *), mjx-math')) {
    const box = element.getBoundingClientRect();
    const out = Math.max(
      room.top - box.top, box.bottom - room.bottom, room.left - box.left, box.right - room.right);
    if (box.width > 1 && out > 4) {
      faults.add(`overflows by ${Math.round(out)} px: ${words(element)}`);
      break;
    }
  }
  for (const element of content.querySelectorAll(':not(style, script, mjx-container *)')) {
    const hasText = [...element.childNodes].some(node => node.nodeType === 3 && node.data.trim());
    if (!hasText || !element.checkVisibility()) continue;
    const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
    const size = parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
    if (size < smallest && element.getBoundingClientRect().width > 1)
      faults.add(`has text of ${size.toFixed(1)} px`);
  }
  for (const image of content.querySelectorAll('.figure > img')) {
    const scale = Math.min(image.width / image.naturalWidth, image.height / image.naturalHeight);
    const size = scale * 10 * 96 / 72;  // A picture's labels are 10 points high.
    if (size < smallest) faults.add(`has a picture whose labels are ${size.toFixed(1)} px`);
    if (!image.alt) faults.add('has a picture without alt text');
  }
  if (slide.querySelector('h1, h2').offsetHeight > 100) faults.add('has a title of two lines');
  return [...faults].map(fault => `slide ${n + 1} ${fault}`);
})"""
TEX_FAULTS = r"""() => {
  const errors = [...document.querySelectorAll('merror, mtext[mathcolor=red]')];
  const copy = document.querySelector('main').cloneNode(true);
  copy.querySelectorAll('mjx-container, math, pre, code, script, style').forEach(e => e.remove());
  const raw = copy.textContent.match(/.{0,20}(\\[A-Za-z(\[]|\$|:::|\{\{|\*\*|`).{0,20}/g) ?? [];
  return [...errors.map(error => `TeX: ${error.textContent}`), ...raw.map(text => `raw: ${text}`)];
}"""
