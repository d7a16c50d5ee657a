// Runs before a page's own scripts, and notes the faults that show only from one state of the page to the next.
window.watch = (() => {
  const MESSAGES = '[role=alert], [role=status], .problem, .posted, .posted-place, .definition';
  const REPEATED = '[data-testid=plan]'; // the solver also gives its plan on the board, and bad news in the line above
  const BOARDS = '.squares';
  const LISTS = 'ul, ol, table';
  const ROOM = 12; // pixels that a box must have to scroll by
  const nameOf = (box) => `.${box.closest('[class]:not([class=""])')?.classList[0] ?? box.localName}`;
  const isShown = (box) => box.checkVisibility({ visibilityProperty: true }) && !box.closest('.unseen');
  const isInReach = (box) => isShown(box) && (document.querySelector(':modal')?.contains(box) ?? true);

  // A message that follows a press is missed until it has been on the screen: all of it, or three lines of a long one.
  const said = new WeakMap();
  const missed = new Set();
  let pressedAt, submittedAt;
  addEventListener('pointerdown', () => (pressedAt = location.pathname), true);
  addEventListener('keydown', () => (pressedAt = location.pathname), true);
  addEventListener('submit', () => (submittedAt = location.pathname), true);

  const sight = new IntersectionObserver(
    (entries) => {
      for (const { target, intersectionRect: seen, boundingClientRect: whole } of entries) {
        if (seen.height && seen.height >= Math.min(whole.height - 2, 60) && seen.width >= whole.width - 2) missed.delete(target);
      }
    },
    { threshold: Array.from({ length: 51 }, (_, step) => step / 50) },
  );
  new MutationObserver(() => {
    for (const message of document.querySelectorAll(MESSAGES)) {
      const words = message.closest('.hidden') ? '' : message.textContent.trim();
      if (words && words !== said.get(message) && pressedAt === location.pathname) {
        missed.add(message);
        sight.unobserve(message); // so that it reports again
        sight.observe(message);
      }
      said.set(message, words);
    }
  }).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ['class'] });

  // Where it is on the page, however far that is scrolled.
  let lastBoard;
  addEventListener('toggle', ({ target }) => target.matches('details') && (lastBoard = undefined), true); // it makes room
  function board() {
    const squares = [...document.querySelectorAll(BOARDS)].find(isShown);
    if (!squares) return lastBoard;
    const sticky = squares.closest('.viewer .board');
    sticky?.style.setProperty('position', 'static');
    let { x, y, width } = squares.getBoundingClientRect();
    sticky?.style.removeProperty('position');
    for (let box = squares; box; box = box.parentElement) [x, y] = [x + box.scrollLeft, y + box.scrollTop];
    // A solved word puzzle has no blocks round it any more, and grows into their room.
    return { path: location.pathname + Boolean(squares.closest('[data-solved]')), x, y, width };
  }

  // Skips to the end of each animation. A longer one is a clock, a spinner or the fading of a message.
  async function settle() {
    await document.fonts.ready;
    const isBrief = (one) => one.playState === 'running' && one.effect.getComputedTiming().endTime <= 2000;
    for (let brief; (brief = document.getAnimations().filter(isBrief)).length; ) {
      for (const one of brief) one.finish();
      await new Promise(requestAnimationFrame); // the end of one may start another
    }
  }

  function faults() {
    const found = [...missed]
      .filter((message) => said.get(message) && isInReach(message) && !message.matches(REPEATED))
      .map((message) => `outside the screen in ${nameOf(message)}: ${said.get(message)}`);
    if (submittedAt === location.pathname && document.activeElement === document.body) found.push('a form lost the focus');
    const now = board();
    for (const measure of now && now.path === lastBoard?.path ? ['x', 'y', 'width'] : []) {
      const change = now[measure] - lastBoard[measure];
      if (Math.abs(change) > 1) found.push(`the board's ${measure} changed by ${Math.round(change)} px`);
    }
    return found;
  }

  function nextState() {
    const found = faults();
    missed.clear();
    submittedAt = undefined;
    lastBoard = board();
    return found;
  }

  // Swipes. One that starts on a list, or on any box that may scroll, must move the nearest box that has more to show.
  const AXES = {
    y: { overflow: 'overflowY', at: 'scrollTop', room: (box) => box.scrollHeight - box.clientHeight },
    x: { overflow: 'overflowX', at: 'scrollLeft', room: (box) => box.scrollWidth - box.clientWidth },
  };
  const mayScroll = (box, axis) => ['auto', 'scroll'].includes(getComputedStyle(box)[AXES[axis].overflow]);

  function scrollerOf(list, axis) {
    for (let box = list; box; box = box.parentElement) {
      if ((box === document.scrollingElement || mayScroll(box, axis)) && AXES[axis].room(box) >= ROOM) return box;
      if (getComputedStyle(box).position === 'fixed') return;
    }
  }

  let swipes, positions, aimed;
  function lists() {
    const boxes = [...document.querySelectorAll('html, body *')];
    positions = boxes.filter((box) => box === document.scrollingElement || mayScroll(box, 'y')).map((box) => [box, box.scrollLeft, box.scrollTop]);
    swipes = boxes
      .filter((box) => (box.matches(LISTS) || mayScroll(box, 'y')) && isInReach(box))
      .flatMap((list) => Object.keys(AXES).map((axis) => ({ list, axis, scroller: scrollerOf(list, axis) })))
      .filter(({ scroller }) => scroller);
    return swipes.map(({ list, axis, scroller }) => [`${nameOf(list)} in ${nameOf(scroller)}`, axis]);
  }

  // Brings a list into view with room to scroll one way (1 or -1), and returns a point on it.
  async function aim(number, way) {
    const { list, axis, scroller } = swipes[number];
    const { at } = AXES[axis];
    list.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
    scroller[at] += way * ROOM;
    scroller[at] -= way * ROOM;
    aimed = { scroller, at, way, from: scroller[at] };
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame); // a touch lands on what was last drawn
    const { left, right, top, bottom } = list.getBoundingClientRect();
    const x = (Math.max(left, 0) + Math.min(right, innerWidth)) / 2;
    const heights = [];
    for (let y = Math.max(top, 0) + 2; y < Math.min(bottom, innerHeight); y += 8) {
      if (list.contains(document.elementFromPoint(x, y))) heights.push(y);
    }
    return heights.length ? [x, heights[heights.length >> 1]] : null;
  }

  const hasScrolled = () => (aimed.scroller[aimed.at] - aimed.from) * aimed.way > 0;
  const scrollBack = () => positions.forEach(([box, left, top]) => box.scrollTo({ left, top, behavior: 'instant' }));

  return { settle, faults, nextState, lists, aim, hasScrolled, scrollBack };
})();
