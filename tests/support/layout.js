// Returns what is wrong with the layout of the page as it stands: a sentence for each fault.
() => {
  const faults = new Set();
  const root = document.documentElement;
  if (root.scrollWidth > root.clientWidth) faults.add(`the page is ${root.scrollWidth} px wide`);

  // A name may end in an ellipsis, and what is only for screen readers is clipped on purpose.
  const UNREAD = '.unseen, svg, script, style, noscript';
  const MAY_BE_CUT = '[role=timer], bdi, .entrant-name';
  const HOLDS_ITS_TEXT = 'button, .button, .badge, .card, .tabs a';

  const frameOf = (box) => (getComputedStyle(box).position === 'absolute' && box.offsetParent) || box.parentElement;

  function isCut(text, parent) {
    const range = new Range();
    range.selectNodeContents(text);
    const line = range.getBoundingClientRect();
    if (!line.width) return false;
    const slack = parseFloat(getComputedStyle(parent).fontSize) / 3; // a font's box is taller than its letters
    let scrollsAcross = false;
    let scrollsDown = false;
    for (let box = parent; box !== document.body; box = frameOf(box)) {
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

  function linesOf(text, start = 0, end = text.length) {
    const range = new Range();
    range.setStart(text, start);
    range.setEnd(text, end);
    return [...range.getClientRects()].filter((line) => line.width);
  }
  const wraps = (lines) => lines.some((line) => line.top > lines[0].top + lines[0].height / 2);

  // An address may break anywhere, and so may Japanese. A number includes its separators, and a time its colon.
  const WORDS = /(?<address>\S*\w[/.][a-z\d]*[a-z/]\S*)|\p{N}+(?:[.,:٬\u00a0\u202f]\p{N}+)*|(?:(?![\u3000-\u9fff])[\p{L}\p{M}])+/gu;

  function splitWords(text) {
    if (!wraps(linesOf(text))) return [];
    return [...text.data.matchAll(WORDS)]
      .filter((word) => !word.groups.address && wraps(linesOf(text, word.index, word.index + word[0].length)))
      .map(([word]) => word);
  }

  const isShown = (box) => box.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const isFilled = (style) => style.backgroundImage !== 'none' || !/^rgba.*, 0\)$|\/ 0\)$/.test(style.backgroundColor);
  const contains = (box, x, y) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;

  function paintsAt(box, x, y) {
    if (!isShown(box)) return false;
    if (box.matches('img, canvas, svg *') || isFilled(getComputedStyle(box))) return true;
    const drawn = ['::before', '::after'].map((part) => getComputedStyle(box, part));
    if (drawn.some((style) => style.content !== 'none' && style.opacity !== '0' && isFilled(style))) return true;
    const middle = (line) => new DOMRect(line.x, line.y + line.height / 4, line.width, line.height / 2);
    return [...box.childNodes].some((text) => text.data?.trim() && linesOf(text).some((line) => contains(middle(line), x, y)));
  }

  // A dialog and a passing message lie over the page on purpose. Text may also scroll by under what stays still.
  function mayCover(box, parent) {
    for (let list = parent; !list.contains(box); list = list.parentElement) {
      if (getComputedStyle(list).overflowY === 'auto' && list.scrollHeight > list.clientHeight) return true;
    }
    for (; !box.contains(parent); box = box.parentElement) {
      if (box.matches('dialog, .notice, .no-fit') || getComputedStyle(box).position === 'sticky') return true;
    }
    return false;
  }

  const isPartOf = (box, parent) => box.contains(parent) || (parent.matches('.board') && parent.contains(box));

  function coverOf(parent, lines) {
    for (const line of lines) {
      const y = line.top + line.height / 2;
      if (y < 0 || y >= innerHeight) continue;
      for (let x = line.left + Math.min(4, line.width / 2); x < line.right - 1; x += parent.matches('.board') ? line.width : 16) {
        const top = document.elementFromPoint(x, y); // far quicker than the whole stack
        if (!top || isPartOf(top, parent)) continue;
        const stack = document.elementsFromPoint(x, y);
        const above = stack.slice(0, Math.max(0, stack.indexOf(parent))); // none, if the text is clipped here
        const cover = above.find((box) => !isPartOf(box, parent) && !mayCover(box, parent) && paintsAt(box, x, y));
        if (cover) return cover;
      }
    }
  }

  const nameOf = (box) => `.${box.closest('[class]:not([class=""])')?.classList[0] ?? box.localName}`;
  const texts = [];
  for (const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    const text = walker.currentNode;
    if (text.data.trim() && !text.parentElement.closest(UNREAD) && isShown(text.parentElement)) texts.push(text);
  }
  for (const text of texts) {
    const parent = text.parentElement;
    if (!parent.closest(MAY_BE_CUT) && isCut(text, parent)) faults.add(`cut off in ${nameOf(parent)}: ${text.data}`);
  }

  // Not every browser can hyphenate, so words must fit without. A hit test must also find what lets presses through.
  const probe = new CSSStyleSheet();
  probe.replaceSync('* { hyphens: manual !important; pointer-events: auto !important }');
  document.adoptedStyleSheets.push(probe);
  for (const text of texts) {
    for (const word of splitWords(text)) faults.add(`split over lines in ${nameOf(text.parentElement)}: ${word}`);
  }
  const dialog = document.querySelector(':modal');
  const scrolled = scrollY;
  for (let top = 0; top < (dialog ? 1 : root.scrollHeight); top += innerHeight) {
    if (!dialog) scrollTo({ top, behavior: 'instant' });
    for (const text of texts.filter((text) => !dialog || dialog.contains(text))) {
      const cover = coverOf(text.parentElement, linesOf(text));
      if (cover) faults.add(`under ${nameOf(cover)} in ${nameOf(text.parentElement)}: ${text.data}`);
    }
    // What is meant to lie on a board is inside it. The blocks of Words are not, and lie anywhere.
    for (const board of dialog ? [] : document.querySelectorAll('.blocks .board')) {
      const squares = [...board.querySelectorAll('[data-square]')].map((square) => square.getBoundingClientRect());
      const cover = coverOf(board, squares);
      if (cover) faults.add(`under ${nameOf(cover)}: the board`);
    }
  }
  document.adoptedStyleSheets.pop();
  scrollTo({ top: scrolled, behavior: 'instant' });
  return [...faults];
}
