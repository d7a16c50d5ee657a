// The browser's own APIs, which Python cannot reach: fields, dialogs, sound, sharing, storage, the wake lock and uploads.
// It knows no rules and holds no words. ui/shell/browser.py makes each call into it.
// Those calls come only once the socket is connected, so none may set up a control: this script listens from the start.

window.eightfold = (() => {
  const page = document.documentElement;
  const { sounds: soundFolder, prefix } = document.currentScript.dataset;
  const tell = (type) => document.querySelector(".frame")?.dispatchEvent(new Event(type));

  // Where a browser blocks cookies, it throws on all storage too.
  function tryStorage(use) {
    try {
      return use();
    } catch {
      return null;
    }
  }
  if (tryStorage(() => sessionStorage.length) === null) page.dataset.storage = "blocked";

  // The server has put `?lang=` in a cookie. Left in the address, it would undo a later choice at each reload.
  const opened = new URL(location);
  if (opened.searchParams.has("lang")) {
    opened.searchParams.delete("lang");
    history.replaceState(history.state, "", opened);
  }

  // NiceGUI holds each early event on a timer of its own, which shuffles them. All pass through its `throttle`.
  const early = [];

  function keepEventsInOrder({ target }) {
    if (!target.src?.endsWith("/nicegui.js")) return;
    const { throttle } = window;
    window.throttle = (send, ...how) => throttle(() => (window.did_handshake && !early.length ? send() : early.push(send)), ...how);
  }
  document.addEventListener("load", keepEventsInOrder, true);

  // In batches, since the server cuts off a flood. See limits.py.
  function sendEarlyEvents() {
    for (const send of early.splice(0, 100)) send();
    if (early.length) setTimeout(sendEarlyEvents, 2500);
  }

  // Presses. One that is sent into a dying connection is never answered, so each is kept until it is.
  const unanswered = new Map();
  const lostPress = () => `eightfold_lost_press ${location.pathname}`; // the path changes when a page moves on
  const wasPressLost = tryStorage(() => sessionStorage[lostPress()]);
  let presses = 0;

  // A long silence ends in a reload, and the new page must say that the press may have been lost.
  const notePressAtRisk = () => unanswered.size && !socket.connected && (sessionStorage[lostPress()] = "yes");

  function press(event, emit) {
    const control = event.currentTarget;
    const message = { number: ++presses, text: control.querySelector("input, textarea")?.value };
    unanswered.set(control, () => emit(message));
    control.dataset.waiting = "";
    typingIn = undefined;
    notePressAtRisk();
    emit(message);
  }

  function endWait(id) {
    for (const control of unanswered.keys()) {
      if (control.isConnected && control !== getHtmlElement(id)) continue;
      unanswered.delete(control);
      delete control.dataset.waiting;
      if (control.contains(firstTap?.control ?? null)) firstTap.until = Date.now() + SECOND_TAP_MS;
    }
    if (!unanswered.size) sessionStorage.removeItem(lostPress());
  }

  // Some presses move the page. A second tap on the same spot must not land on whatever has come under the finger.
  const SECOND_TAP_MS = 700;
  let firstTap;

  function ignoreSecondTap(event) {
    if (event.type === "pointerdown" && event.target.closest(".play [data-slot]")) return; // it may begin a drag
    const isSameSpot = Date.now() < firstTap?.until && Math.hypot(event.x - firstTap.x, event.y - firstTap.y) < 24;
    if (isSameSpot && !firstTap.control.contains(event.target)) {
      firstTap.until = Math.max(firstTap.until, Date.now() + SECOND_TAP_MS);
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") {
      const control = event.detail && event.target.closest("[data-moves-page]");
      firstTap = control ? { control, x: event.x, y: event.y, until: Infinity } : undefined; // until `endWait`
    }
  }
  for (const kind of ["pointerdown", "click"]) addEventListener(kind, ignoreSecondTap, true);

  // The pause before a result ends by itself, or at any press. Not at `pointerdown`: the finger would lift on a button.
  const endPause = () => document.querySelector("[data-pausing]")?.removeAttribute("data-pausing");
  addEventListener("animationend", (event) => event.animationName === "pause" && endPause());
  for (const kind of ["pointerup", "keydown"]) addEventListener(kind, (event) => event.repeat || endPause(), true);

  function connected() {
    for (const id of ["failures", "outline"]) document.getElementById(id)?.remove();
    if (wasPressLost) tell("presslost");
    sessionStorage.removeItem(lostPress());
  }

  // NiceGUI's root is three of Quasar's tags, and no page loads Quasar.
  function defineRoot(app) {
    for (const [name, tag] of Object.entries({ "q-layout": "div", "q-page-container": "div", "q-page": "main" })) {
      app.component(name, { render: ({ $slots }) => Vue.h(tag, $slots.default()) });
    }
  }

  // Fields. The server's text is written once, and never over typing, which lasts until a press or a move of the focus.
  let typingIn;
  addEventListener("focusout", () => (typingIn = undefined));

  function reportTyping({ target }, emit) {
    typingIn = target;
    emit(target.value);
  }

  function writeField({ el }) {
    if (el.dataset.written === el.dataset.write) return;
    el.dataset.written = el.dataset.write;
    if (el !== typingIn) el.value = el.dataset.text;
  }

  function startField({ el }) {
    writeField({ el });
    if (el.autofocus) el.focus(); // a browser does this only once for a page
  }

  // Dialogs. The element fills the window, so a press on the element itself is one beside its sheet.
  function openDialog({ el }) {
    if (innerWidth > page.clientWidth) el.dataset.scrollbar = "";
    el.showModal();
    (el.querySelector("[autofocus]") ?? el).focus();
    let pressed; // a selection that is dragged out of the sheet also ends in a click on the dialog
    el.addEventListener("pointerdown", ({ target }) => (pressed = target));
    el.addEventListener("click", ({ target }) => target === el && pressed === el && el.close());
    for (const message of document.querySelectorAll(".frame > :is([role=status], [aria-live]), #popup")) repeatIn(el, message);
  }

  const closeDialog = ({ el }) => el.close(); // it gives the focus back, which removing it does not
  const closeDialogIfTold = ({ el }) => "closed" in el.dataset && el.close();

  // A modal dialog covers the page's messages and hides them from screen readers, so it holds a copy of each.
  function repeatIn(dialog, message) {
    const twin = dialog.appendChild(document.createElement(message.tagName));
    function update(withText) {
      for (const name of ["class", "role", "aria-live", "aria-atomic", "aria-hidden", "data-stays"]) {
        if (message.hasAttribute(name)) twin.setAttribute(name, message.getAttribute(name));
        else twin.removeAttribute(name);
      }
      if (withText) twin.replaceChildren(...message.cloneNode(true).childNodes);
    }
    update(!message.hasAttribute("aria-live") && getComputedStyle(message).visibility === "visible");
    // A message that comes as the dialog closes is written again, once screen readers have the page back.
    const sayAgain = () => message.id || message.replaceChildren(message.textContent);
    const watcher = new MutationObserver(() => (dialog.open ? update(true) : (watcher.disconnect(), setTimeout(sayAgain, 100))));
    watcher.observe(message, { attributes: true, childList: true, characterData: true, subtree: true });
    dialog.addEventListener("close", () => watcher.disconnect());
  }

  // Sound. WebKit lets a context play only once a tap or a key has resumed it, so a page has one, and keeps it.
  const tunes = {};
  const speaker = () => (eightfold.speaker ??= new AudioContext());
  const soundIsOn = () => page.dataset.sound === "on";
  const unlockSound = () => void speaker().resume();

  function preload(name) {
    if (!soundIsOn()) return undefined;
    return (tunes[name] ??= fetch(soundFolder + name)
      .then((answer) => answer.arrayBuffer())
      .then((wav) => speaker().decodeAudioData(wav))
      .catch(() => void delete tunes[name]));
  }

  async function play(name) {
    if (!soundIsOn()) return;
    unlockSound();
    const buffer = await preload(name);
    if (!buffer) return;
    const tune = new AudioBufferSourceNode(speaker(), { buffer });
    tune.connect(speaker().destination);
    tune.start();
    setTimeout(() => tune.stop(), 1500); // a suspended AudioContext would play it late, once resumed
  }

  const vibrate = (ms) => page.dataset.vibration === "on" && navigator.vibrate?.(ms);

  // The pointer script names a drop's sound and vibration in these events.
  addEventListener("soundsoon", ({ detail }) => preload(detail));
  addEventListener("buzz", ({ detail }) => vibrate(detail));
  addEventListener("sound", ({ detail }) => {
    play(detail);
    if (soundIsOn()) setTimeout(() => speaker().state === "running" || tell("soundlocked"), 1000);
  });
  for (const gesture of ["pointerup", "click", "keyup"]) addEventListener(gesture, () => soundIsOn() && unlockSound());
  // No iPhone vibrates.
  if (!navigator.vibrate) page.dataset.vibrator = "none";
  // No query finds a keyboard that is joined to a phone. The one on its screen types only into fields.
  addEventListener("keydown", ({ target }) => "selectionStart" in target || (page.dataset.keyboard = ""), true);

  // Sharing. Both work only inside a click.
  function share({ currentTarget }, emit) {
    const askServer = () => press({ currentTarget }, emit);
    if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return askServer();
    return navigator.share({ text: currentTarget.dataset.story }).catch((why) => why.name === "AbortError" || askServer());
  }

  async function copy(_event, emit, id) {
    const source = getHtmlElement(id);
    if (navigator.clipboard) return emit(await navigator.clipboard.writeText(source.textContent).then(() => 1, () => 0));
    getSelection().selectAllChildren(source); // plain HTTP has no clipboard, but can copy a selection
    return emit(Number(document.execCommand("copy")));
  }

  // Storage belongs to the host name, so a site under a path adds that path to its keys.
  // Its bests start from those stored with no path. The first page to run copies them to this key.
  const ONCE_SHARED = "eightfold_once_shared";
  const ownKey = (key) => (prefix ? `${key} ${prefix}` : key);
  tryStorage(() => {
    const bests = Object.entries(localStorage).filter(([key]) => /^eightfold_best_\S+$/.test(key));
    localStorage[ONCE_SHARED] ??= JSON.stringify(Object.fromEntries(bests));
  });

  function readCount(key) {
    const text = tryStorage(() => localStorage[ownKey(key)] ?? (prefix && JSON.parse(localStorage[ONCE_SHARED])[key]));
    return /^\d{1,15}$/.test(text) ? Number(text) : 0;
  }

  // Under a path, a missing key would bring the shared best back.
  const forget = (keys) =>
    tryStorage(() => keys.forEach((key) => (prefix ? (localStorage[ownKey(key)] = 0) : localStorage.removeItem(key))));

  function keepHighest({ el }, _emit, key) {
    if (Number(el.dataset.count) > readCount(key)) tryStorage(() => (localStorage[ownKey(key)] = el.dataset.count));
  }

  // The browser drops the lock when the tab is hidden. Plain HTTP has none, except on localhost.
  function keepAwake() {
    const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
    document.addEventListener("visibilitychange", ask);
    ask();
  }

  const whenInView = (_event, emit) =>
    document.hidden ? document.addEventListener("visibilitychange", () => whenInView(null, emit), { once: true }) : emit();

  // Back and Forward load nothing between pushed addresses, even after a reload. The server must build that page.
  function pushAddress(address) {
    if (new URL(address, location).href !== location.href) history.pushState(null, "", address);
  }
  addEventListener("popstate", () => location.reload());

  // A browser looks for a fragment before Vue has drawn it. Following a link to one would end in the reload above.
  function openAt({ el }, _emit, selector) {
    function goTo(fragment) {
      const part = document.getElementById(fragment.slice(1));
      part?.scrollIntoView();
      part?.focus({ preventScroll: true });
      return part;
    }
    if (!goTo(location.hash)) el.querySelector(selector)?.scrollIntoView({ block: "center" });
    el.addEventListener("click", (event) => {
      const link = event.target.closest("a[href^='#']");
      if (link && goTo(link.hash)) event.preventDefault();
    });
  }

  // Painting. A touch is captured by the square where it began. Released, it reports each square that it enters.
  function reportSquare(event, emit) {
    if (event.type === "pointerleave") return emit(`${event.pointerId}`);
    if (event.type === "pointerdown" ? event.button !== 0 : event.buttons !== 1) return undefined;
    if (event.type === "pointerdown") event.target.releasePointerCapture(event.pointerId);
    return emit(`${event.pointerId} ${event.target.dataset.square}`);
  }

  // Despite `touch-action: none`, Chromium takes a quick stroke for a fling, and spends the next tap on stopping it.
  const stopFling = (event) => event.preventDefault();

  // Uploads. They must not need their page: Android drops the socket during the photo picker, and the page is deleted.
  // So NiceGUI's reload waits for the answer, and the answer is kept until this page or the next has taken it.
  const ANSWER = ownKey("eightfold_upload");
  const fileField = () => document.querySelector("input[data-upload]");
  let upload; // the AbortController of the file that is being sent
  let [begun, known] = [0, 0]; // how many uploads have begun, and how many of them the server has heard of
  let isChoosing, heldError;

  function handOver() {
    const field = fileField();
    if (!field || isChoosing || upload) return;
    delete field.parentElement.dataset.waiting;
    if (!socket.connected) heldError?.();
    heldError = undefined;
    const answer = JSON.parse(sessionStorage[ANSWER] ?? "null");
    if (answer?.page === location.href) field.dispatchEvent(new CustomEvent("answer", { detail: answer }));
  }

  async function post(file, signal, { upload: address, maxBytes, seconds }) {
    if (file.size > Number(maxBytes)) return { status: 413 };
    const deadline = setTimeout(() => upload?.signal === signal && upload.abort(), seconds * 1000);
    try {
      const answer = await fetch(address, { method: "POST", body: file, signal });
      return { status: answer.status, text: (await answer.text()).slice(0, 500) };
    } catch {
      return { status: signal.aborted ? 408 : 0 };
    } finally {
      clearTimeout(deadline);
    }
  }

  async function sendFile(file, field) {
    dropUpload();
    const mine = (upload = new AbortController());
    field.parentElement.dataset.waiting = "";
    field.dispatchEvent(new CustomEvent("sending", { detail: ++begun }));
    const answer = await post(file, mine.signal, field.dataset);
    if (upload === mine) {
      upload = undefined;
      sessionStorage[ANSWER] = JSON.stringify({ ...answer, size: file.size, time: Date.now(), page: location.href });
    }
    handOver();
  }

  function takeFile(event) {
    const field = fileField();
    const source = event.clipboardData ?? event.dataTransfer ?? (event.target === field && field);
    if (!field || !source) return undefined;
    const [file] = source.files;
    isChoosing = false;
    if (!file) return handOver();
    event.preventDefault();
    return sendFile(file, field);
  }

  for (const kind of ["change", "cancel", "paste", "drop"]) addEventListener(kind, takeFile, true);
  addEventListener("dragover", (event) => fileField() && event.preventDefault());
  addEventListener("click", ({ target }) => {
    if (target !== fileField()) return;
    isChoosing = true;
    target.value = ""; // or choosing the same file again is no change
  });
  // An older browser does not say that the picker was cancelled, but the next touch does.
  addEventListener("pointerdown", () => isChoosing && ((isChoosing = false), handOver()));

  function dropUpload() {
    upload?.abort();
    upload = undefined;
    sessionStorage.removeItem(ANSWER);
  }

  const forgetUpload = (time) => JSON.parse(sessionStorage[ANSWER] ?? "null")?.time === time && sessionStorage.removeItem(ANSWER);

  // NiceGUI has just drawn the page and made its socket, unless its scripts were blocked.
  addEventListener("DOMContentLoaded", () => {
    if (!window.socket) return;
    const [onConnectError] = socket.listeners("connect_error");
    socket.off("connect_error", onConnectError);
    socket.on("connect_error", (error) => (isChoosing || upload ? (heldError = () => onConnectError(error)) : onConnectError(error)));
    socket.on("disconnect", notePressAtRisk);
    socket.io.on("reconnect", () => window.did_handshake && unanswered.forEach((sendAgain) => sendAgain()));
    const catchUp = () => {
      sendEarlyEvents();
      handOver();
    };
    socket.on("connect", catchUp);
    if (socket.connected) catchUp();
    preload("place");
  });

  return {
    press, endWait, connected, tunes, unlockSound, play, vibrate, share, copy, readCount, forget, keepHighest,
    keepAwake, whenInView, pushAddress, openAt, reportSquare, stopFling, forgetUpload,
    defineRoot, reportTyping, writeField, startField, openDialog, closeDialog, closeDialogIfTold,
    reportSlider: ({ target }, emit) => emit(target.valueAsNumber, Number(target.dataset.jumps)),
    noteUpload: (number) => void (known = number),
    cancelUpload: () => known === begun && dropUpload(), // spares a file that the server has not heard of yet
    mark: (marks) => void Object.assign(page.dataset, marks),
    setCookie: (cookie) => void (document.cookie = cookie),
    focus: (id) => getHtmlElement(id)?.focus({ preventScroll: true }),
    reveal: (id, options) => getHtmlElement(id)?.scrollIntoView(options),
    utcOffset: (moment) => -new Date(moment).getTimezoneOffset(),
  };
})();
