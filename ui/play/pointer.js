// This script follows the pointer, finds the square, and paints the choices that Python sent,
// so neither a preview nor a landing waits for the network. It knows geometry and no rules. See pointer.py.
// It marks elements with data- attributes only: Vue would erase a class.

const DRAG_AFTER = 8; // px of travel that make a press a drag
const HOLD = 250; // ms of a still finger that pick a piece up where a swipe would pan
const SNAP = 0.75; // squares
const GLIDE = 170; // ms, as in the styles
const EDGE = 28; // px from the edge of a zoomed stage at which a drag scrolls it
const OWN_KEYS = "input, textarea, select, [data-own-keys]";

const has = (mask, index) => ((BigInt(`0x${mask}`) >> BigInt(index)) & 1n) === 1n;
const at = (square) => square.dataset.square.split(",").map(Number);
const flag = (squares, name) => squares.map((square) => [square, name, ""]);
const unanswered = () => `eightfold_unanswered ${location.pathname}${location.search}`;

export default {
  template: `<p class="waiting" data-testid="waiting" role="status" hidden>{{ notice }}</p>`,
  props: { choices: Object, grab: Boolean, notice: String },
  emits: ["input"],
  watch: { choices: { handler: "settle", flush: "post" } },

  mounted() {
    this.root = this.$el.closest(".play");
    this.grid = this.root.querySelector("[role=grid]");
    this.squares = [...this.grid.querySelectorAll("[data-square]")];
    this.cols = this.squares.length / this.grid.children.length;
    this.sent = this.choices.answered; // inputs are numbered, and the choices say which was answered last
    this.drag = this.hover = null;
    this.released = []; // let go, and waiting for the server or for their turn
    this.painted = [];
    this.landed = [];

    this.listeners = new AbortController();
    const options = { signal: this.listeners.signal, passive: false };
    const on = (target, type, handler) => target.addEventListener(type, handler, options);
    on(this.root, "pointerdown", this.press);
    on(this.root, "click", this.tap);
    on(this.root, "contextmenu", (event) => this.drag && event.preventDefault());
    on(this.root, "touchmove", (event) => this.drag?.float && event.preventDefault());
    on(window, "pointermove", this.move);
    on(window, "pointerup", this.release);
    on(window, "pointercancel", (event) => event.pointerId === this.drag?.pointer && this.cancel());
    on(window, "blur", this.cancel);
    on(document, "visibilitychange", this.cancel);
    on(document, "keydown", this.key);
    this.resized = new ResizeObserver(this.cancel); // a floating piece has the size that the squares had
    this.resized.observe(this.grid);
    this.$nextTick(() => {
      this.preload();
      window.socket.io.on("reconnect", this.reconnected);
      if (sessionStorage[unanswered()]) this.resume(); // a long silence ends in a reload
    });
  },

  unmounted() {
    this.listeners.abort();
    this.resized.disconnect();
    window.socket.io.off("reconnect", this.reconnected);
  },

  methods: {
    waiting() {
      return this.sent > this.choices.answered;
    },

    send(input) {
      if (input.drop) sessionStorage[unanswered()] = JSON.stringify(input.drop);
      this.$emit("input", { number: ++this.sent, ...input });
      this.$el.hidden = false;
      this.paint();
    },

    // A first connection that took several tries has lost nothing: the inputs are still held.
    reconnected() {
      if (window.did_handshake) this.resume();
    },

    // An input sent into a dying connection is never answered. A drop names its position, so it is safe to repeat.
    resume() {
      const drop = JSON.parse(sessionStorage[unanswered()] ?? "null");
      this.send({ resent: this.waiting() || drop !== null, drop });
    },

    tell(type, detail) {
      this.$el.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
    },

    preload() {
      const clears = this.choices.pieces.flatMap((piece) => Object.values(piece?.clears ?? {}));
      new Set(clears.flatMap((clear) => [clear[1], ...(clear[5] ?? [])])).forEach((name) => this.tell("soundsoon", name));
    },

    press(event) {
      if (this.drag || event.button !== 0) return;
      this.dragged = false;
      const slot = event.target.closest("[data-slot]");
      const index = Number(slot?.dataset.slot);
      const piece = this.choices.pieces[index];
      if (!piece || this.released.some((other) => other.slot === slot)) return;
      const start = { x: event.clientX, y: event.clientY };
      const touch = event.pointerType === "touch";
      const pans = touch && getComputedStyle(slot).touchAction !== "none";
      const { run } = this.choices;
      const drag = (this.drag = { pointer: event.pointerId, touch, pans, slot, index, piece, run, start, at: start });
      if (pans) setTimeout(() => drag === this.drag && this.lift(drag), HOLD);
    },

    // The square or the slot under a pointer. The selected piece does not hide the squares that it lies on.
    target(event) {
      const found = event.target.closest?.("[data-slot], [data-square]");
      if (found?.dataset.slot !== String(this.choices.selected)) return found;
      return document.elementsFromPoint(event.clientX, event.clientY).find((under) => under.dataset.square) ?? found;
    },

    move(event) {
      const drag = this.drag;
      if (!drag) {
        const square = event.pointerType === "touch" ? null : this.target(event)?.closest("[data-square]");
        if (square === this.hover) return;
        this.hover = square;
        return this.paint();
      }
      if (event.pointerId !== drag.pointer) return;
      if (event.pointerType === "mouse" && !(event.buttons & 1)) return this.cancel(); // a context menu swallowed the release
      drag.at = { x: event.clientX, y: event.clientY };
      if (drag.float) return this.paint();
      if (Math.hypot(drag.at.x - drag.start.x, drag.at.y - drag.start.y) < DRAG_AFTER) return;
      if (drag.pans) this.cancel();
      else this.lift(drag);
    },

    lift(drag) {
      const source = drag.slot.querySelector(".piece");
      const home = source.getBoundingClientRect();
      const board = this.grid.getBoundingClientRect();
      const cell = board.width / this.cols;
      const [height, width] = drag.piece.size.map((squares) => squares * cell);
      // The finger must be able to reach the bottom row without leaving the screen.
      const lift = Math.max(0, Math.min(cell, innerHeight - board.bottom));
      drag.hold = this.grab
        ? { x: drag.start.x - home.left, y: drag.start.y - home.top }
        : { x: width / 2, y: drag.touch ? height + lift : height / 2 };
      drag.float = Object.assign(document.createElement("div"), { className: "float", ariaHidden: "true" });
      drag.float.translate = false;
      drag.float.style.cssText = `--cell: ${cell}px; --small: ${home.width / width}`;
      drag.float.append(source.cloneNode(true));
      drag.float.querySelectorAll("[id]").forEach((copy) => copy.removeAttribute("id"));
      this.dragged = true;
      this.hover = null;
      this.paint(); // first, since it measures the page, which a change would have to lay out again
      document.body.append(drag.float);
      drag.slot.lifted = drag;
      drag.slot.dataset.lifted = "";
      this.scroll(drag);
    },

    scroll(drag) {
      const stage = drag.slot.closest("[data-zoomed]");
      if (!stage || drag !== this.drag) return;
      const box = stage.getBoundingClientRect();
      const past = (value, low, high) => (value > high - EDGE) - (value < low + EDGE);
      stage.scrollBy(6 * past(drag.at.x, box.left, box.right), 6 * past(drag.at.y, box.top, box.bottom));
      this.paint();
      requestAnimationFrame(() => this.scroll(drag));
    },

    // Move the floating piece, and find the place under it.
    follow(drag) {
      const board = this.grid.getBoundingClientRect();
      const slot = drag.slot.getBoundingClientRect();
      const cell = board.width / this.cols;
      const [x, y] = [drag.at.x - drag.hold.x, drag.at.y - drag.hold.y];
      const [row, col] = [(y - board.top) / cell, (x - board.left) / cell];
      const middle = (value, from, length) => Math.abs(value - from - length / 2) < length / 5;
      const atHome = !this.grab && middle(drag.at.x, slot.left, slot.width) && middle(drag.at.y, slot.top, slot.height);
      drag.float.style.transform = `translate(${x}px, ${y}px)`;
      drag.place = atHome ? null : [Math.round(row), Math.round(col)];
      if (atHome || this.waiting()) return;
      const piece = this.choices.pieces[drag.index];
      const distance = ([r, c]) => Math.hypot(r - row, c - col);
      const near = [0, 1].flatMap((down) => [0, 1].map((right) => [Math.floor(row) + down, Math.floor(col) + right]));
      const snaps = near.filter(([r, c]) => Math.abs(r - row) <= SNAP && Math.abs(c - col) <= SNAP);
      const legal = snaps.filter((place) => this.legal(piece, place));
      drag.place = legal.sort((a, b) => distance(a) - distance(b))[0] ?? drag.place;
    },

    squareAt(row, col) {
      return col >= 0 && col < this.cols ? this.squares[row * this.cols + col] : undefined;
    },

    legal(piece, [row, col]) {
      return this.squareAt(row, col) !== undefined && has(piece.legal, row * this.cols + col);
    },

    under(piece, [row, col], marks = "#*") {
      const marked = (line, r) => [...line].map((mark, c) => marks.includes(mark) && this.squareAt(row + r, col + c));
      return piece.drawing.split("/").flatMap(marked).filter(Boolean);
    },

    within(mask) {
      return mask ? this.squares.filter((_, index) => has(mask, index)) : [];
    },

    // Where the selected piece is aimed by a pointer on a square, or else by the keyboard's cursor.
    aimed(piece, square) {
      const { hint, cursor } = this.choices;
      if (hint && this.under(piece, hint).includes(square)) return hint;
      const aim = square ? at(square) : cursor;
      return aim && [aim[0] - piece.handle[0], aim[1] - piece.handle[1]];
    },

    paint() {
      const drag = this.drag?.float && this.drag;
      if (drag) this.follow(drag);
      const piece = this.choices.pieces[drag ? drag.index : this.choices.selected];
      const place = drag ? drag.place : piece && this.aimed(piece, this.hover);
      const marks = [...this.landed];
      if (piece || this.choices.cursor) marks.push([this.root, "aiming", ""]);
      if (!piece && this.choices.cursor) marks.push([this.squareAt(...this.choices.cursor), "cursor", ""]);
      if (piece && place && !this.waiting()) {
        const legal = this.legal(piece, place);
        const [goes, , , gems, cracks] = piece.clears?.[place] ?? [];
        const [ghost, cleared] = [this.under(piece, place), this.within(goes)];
        marks.push(...ghost.map((square) => [square, "ghost", legal ? "legal" : "illegal"]));
        marks.push(...flag(cleared, "clears"), ...flag(this.within(gems), "collects"), ...flag(this.within(cracks), "cracks"));
        if (legal) marks.push(...flag(this.under(piece, place, "*"), "gem"));
        // On each marked square, not on the grid: a colour that all of them inherit would restyle all of them.
        if (legal) marks.push(...[...ghost, ...cleared].map((square) => [square, "held", String(piece.colour)]));
        else if (drag && ghost.length) marks.push([drag.float, "illegal", ""]);
      }
      // Touch only what differs, so that a move within one square costs no style work.
      for (const [element, name] of this.painted) {
        if (!marks.some((mark) => mark[0] === element && mark[1] === name)) delete element.dataset[name];
      }
      for (const [element, name, value] of marks) if (element.dataset[name] !== value) element.dataset[name] = value;
      this.painted = marks;
    },

    release(event) {
      const drag = this.drag;
      if (event.pointerId !== drag?.pointer) return;
      this.drag = null;
      if (!drag.float) return; // a tap: its click follows
      // `place` stays as last painted, whatever this event's coordinates are.
      if (drag.place) this.released.push(drag);
      else this.putBack(drag);
      this.settle();
    },

    // Runs when choices arrive, and after a release. It sends one drop at a time, each judged on current choices.
    settle() {
      const gone = (drag) => drag.run !== this.choices.run || drag.piece.key !== this.choices.pieces[drag.index]?.key;
      this.preload();
      if (!this.waiting()) {
        this.$el.hidden = true;
        this.landed = [];
        sessionStorage.removeItem(unanswered());
      }
      if (this.drag && gone(this.drag)) this.cancel();
      while (this.released.length && !this.waiting()) {
        const drag = this.released[0];
        const piece = this.choices.pieces[drag.index];
        if (gone(drag)) this.remove(this.released.shift());
        else if (drag.sent) this.putBack(this.released.shift());
        else if (this.legal(piece, drag.place)) this.land(drag.index, drag.place, drag);
        else if (piece.placed && !this.under(piece, drag.place).length) this.land(drag.index, [null, null], drag);
        else this.putBack(this.released.shift());
      }
      this.paint();
    },

    // Show a drop as played, and send it. The marks last until the answer, so a refusal restores the board.
    land(slot, [row, col], drag) {
      const piece = this.choices.pieces[slot];
      if (drag) drag.sent = true;
      if (row !== null) {
        if (drag && this.grab) this.glide(drag, "dropped", this.squareAt(row, col));
        else if (drag) drag.float.hidden = true; // the grid now shows the piece, and may be clearing it
        this.landed = this.under(piece, [row, col]).map((square) => [square, "landed", String(piece.colour)]);
        const [goes, sound = "place", buzz, gems, cracks, sounds = []] = piece.clears?.[[row, col]] ?? [];
        const cleared = this.within(goes);
        this.landed.push(...flag(this.under(piece, [row, col], "*"), "gem"), ...flag(this.within(cracks), "cracking"));
        if (gems) this.fly(gems);
        if (cleared.length) requestAnimationFrame(() => this.endBurst(cleared));
        for (const square of cleared) {
          const [r, c] = at(square);
          const far = Math.max(Math.abs(r - row - piece.handle[0]), Math.abs(c - col - piece.handle[1]));
          Object.assign(square.dataset, { burst: piece.colour, far });
          this.landed.push([square, "bursting", ""]);
        }
        for (const name of [sound, ...sounds]) this.tell("sound", name);
        if (buzz) this.tell("buzz", buzz);
      }
      this.send({ drop: { run: this.choices.run, move: this.choices.move, slot, row, col } });
    },

    // Gems fly from these squares to their counter, if the page shows one. Python calls it too.
    fly(mask) {
      const to = document.querySelector('[data-goal="gems"]')?.getBoundingClientRect();
      if (!to?.width || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
      const gems = this.within(mask).map((square, order) => {
        const { x, y, width } = square.getBoundingClientRect();
        const way = `${to.x + (to.width - width) / 2 - x}px ${to.y + (to.height - width) / 2 - y}px`;
        const gem = Object.assign(document.createElement("div"), { className: "flying-gem" });
        gem.style.cssText = `left: ${x}px; top: ${y}px; width: ${width}px; --way: ${way}; animation-delay: ${order * 40}ms`;
        gem.onanimationend = () => gem.remove();
        return gem;
      });
      document.body.append(...gems);
    },

    // Not on a timer: a slow phone starts the burst late, and would cut it short.
    async endBurst(squares) {
      const bursts = this.grid.getAnimations({ subtree: true }).filter((one) => one.animationName === "burst");
      await Promise.allSettled(bursts.map((burst) => burst.finished));
      for (const square of squares) delete square.dataset.burst;
    },

    cancel() {
      const drag = this.drag;
      this.drag = null;
      if (drag?.float) this.putBack(drag);
      this.paint();
    },

    putBack(drag) {
      this.glide(drag, "returning", drag.slot.querySelector(".piece") ?? drag.slot);
      setTimeout(() => this.remove(drag), GLIDE);
    },

    glide({ float }, state, target) {
      const { left, top } = target.getBoundingClientRect();
      float.hidden = false;
      float.dataset.state = state;
      float.style.transform = `translate(${left}px, ${top}px) scale(${state === "returning" ? "var(--small)" : 1})`;
    },

    remove(drag) {
      drag.float.remove();
      if (drag.slot.lifted === drag) delete drag.slot.dataset.lifted; // unless it has been picked up again
    },

    // A tap or a key on a legal ghost lands it at once. Any other is passed on, and Python decides what it means.
    confirm(square, input) {
      const piece = !this.waiting() && this.choices.pieces[this.choices.selected];
      const place = piece && this.aimed(piece, square);
      if (place && this.legal(piece, place)) this.land(this.choices.selected, place);
      else this.send(input);
    },

    tap(event) {
      const keyboard = event.detail === 0;
      if (this.dragged && !keyboard) return;
      const found = keyboard ? event.target.closest("[data-slot], [data-square]") : this.target(event);
      const slot = found?.dataset.slot;
      if (slot && this.choices.pieces[slot]) {
        if (keyboard) this.grid.focus({ preventScroll: true });
        this.send({ slot: Number(slot), keyboard });
      } else if (found?.dataset.square) this.confirm(found, { square: at(found) });
      else if (this.choices.selected !== undefined && !event.target.closest("a, button")) this.send({ key: "Escape" });
    },

    key(event) {
      // Digits go by where the key is, and so does a letter that is not Latin.
      const typed = event.key?.length === 1 || event.key === "Dead";
      const placed = typed && /^(?:Digit|Numpad|Key)(\w)$/.exec(event.code)?.[1];
      const key = !typed ? event.key : (/^[a-z\d]$/i.test(event.key) ? event.key : placed || event.key).toLowerCase();
      if (this.drag?.float) return key === "Escape" && this.cancel();
      if (event.ctrlKey || event.metaKey || event.altKey || !this.choices.pieces.some(Boolean)) return;
      if (!/^(Arrow\w+|Enter|Escape|Backspace|Delete|[ 1-9n])$/.test(key)) return;
      if (document.querySelector("dialog[open]") || event.target.closest(OWN_KEYS)) return;
      const confirms = key === "Enter" || key === " ";
      if (confirms && event.target.closest("a, button, summary")) return;
      if (/^[1-9n]$/.test(key) && !this.choices.shortcuts) return;
      event.preventDefault();
      this.hover = null;
      this.grid.focus({ preventScroll: true });
      if (confirms) this.confirm(null, { key });
      else this.send({ key });
    },
  },
};
