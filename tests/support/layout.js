// Returns what is wrong with the layout of the page as it stands: a sentence for each fault.
() => {
  const faults = new Set();
  const root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) faults.add(`the page is ${root.scrollWidth} px wide`);

  // A name may end in an ellipsis, and what is only for screen readers is clipped on purpose.
  const MAY_BE_CUT = '.unseen, [role=timer], bdi, .entrant-name, svg, script, style, noscript';
  const HOLDS_ITS_TEXT = 'button, .button, .badge, .card, .tabs a';

  function isCut(text, parent) {
    const range = new Range();
    range.selectNodeContents(text);
    const line = range.getBoundingClientRect();
    if (!line.width) return false;
    const slack = parseFloat(getComputedStyle(parent).fontSize) / 3; // a font's box is taller than its letters
    let scrollsAcross = false;
    let scrollsDown = false;
    for (let box = parent; box !== document.body; box = box.parentElement) {
      const { overflowX, overflowY, display, position } = getComputedStyle(box);
      if (display === 'contents') continue;
      const edge = box.getBoundingClientRect();
      if (edge.width <= 1 && overflowX !== 'visible') return false;
      // A box that scrolls down can scroll across too, so only one that is a single row may do that.
      scrollsAcross ||= overflowX === 'auto' && box.matches('.word-list, .stage, [tabindex="0"], pre');
      scrollsDown ||= ['auto', 'scroll'].includes(overflowY);
      const holds = box.matches(HOLDS_ITS_TEXT);
      const isOutAcross = line.left < edge.left - 1 || line.right > edge.right + 1;
      const isOutDown = line.top < edge.top - slack || line.bottom > edge.bottom + slack;
      if (isOutAcross && !scrollsAcross && (holds || overflowX !== 'visible')) return true;
      if (isOutDown && !scrollsDown && (holds || overflowY !== 'visible')) return true;
      if (position === 'fixed') break;
    }
    return !scrollsAcross && (line.left < -1 || line.right > root.clientWidth + 1);
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const parent = text.parentElement;
    if (!text.data.trim() || parent.closest(MAY_BE_CUT)) continue;
    const isShown = parent.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    if (isShown && isCut(text, parent)) faults.add(`cut off in .${parent.closest('[class]').classList[0]}: ${text.data}`);
  }
  return [...faults];
}
