// The browser's own APIs, which Python cannot reach: sound, sharing, storage, the wake lock and uploads.
// It knows no rules and holds no words. ui/shell/browser.py makes each call into it.

window.eightfold = (() => {
  const page = document.documentElement;
  const soundFolder = document.currentScript.dataset.sounds;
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

  // Presses. One that is sent into a dying connection is never answered, so each is kept until it is.
  const unanswered = new Map();
  const LOST_PRESS = `eightfold_lost_press ${location.pathname}`;
  let presses = 0;

  function press(event, emit) {
    const control = event.currentTarget;
    const message = { number: ++presses, text: control.querySelector("input")?.value };
    unanswered.set(control, () => emit(message));
    control.dataset.waiting = "";
    emit(message);
  }

  function endWait(id) {
    for (const control of unanswered.keys()) {
      if (control.isConnected && control !== getHtmlElement(id)) continue;
      unanswered.delete(control);
      delete control.dataset.waiting;
    }
    if (!unanswered.size) sessionStorage.removeItem(LOST_PRESS);
  }

  function connected() {
    for (const id of ["failures", "outline"]) document.getElementById(id)?.remove();
    socket.io.on("reconnect", () => unanswered.forEach((sendAgain) => sendAgain()));
    // A long silence ends in a reload, and the new page must own up to the press.
    socket.on("disconnect", () => unanswered.size && (sessionStorage[LOST_PRESS] = "yes"));
    if (sessionStorage[LOST_PRESS]) tell("presslost");
    sessionStorage.removeItem(LOST_PRESS);
    preload("place");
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
    setTimeout(() => tune.stop(), 1500); // a locked speaker would save it for later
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

  // Storage
  const isCount = (text) => /^\d{1,15}$/.test(text);
  const readCount = (key) => tryStorage(() => (isCount(localStorage[key]) ? Number(localStorage[key]) : 0));
  const forget = (keys) => tryStorage(() => keys.forEach((key) => localStorage.removeItem(key)));

  function keepHighest({ el }, _emit, key) {
    if (Number(el.dataset.count) > readCount(key)) tryStorage(() => (localStorage[key] = el.dataset.count));
  }

  // The browser drops the lock when the tab is hidden. Plain HTTP has none, except on localhost.
  function keepAwake() {
    const ask = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
    document.addEventListener("visibilitychange", ask);
    ask();
  }

  function pushAddress(address) {
    history.pushState(null, "", address);
    onpopstate = () => location.reload(); // a page is built from the store
  }

  // Painting. A touch is captured by the square where it began. Released, it reports each square that it enters.
  function reportSquare(event, emit) {
    if (event.type === "pointerleave") return emit(`${event.pointerId}`);
    if (event.type === "pointerdown" ? event.button !== 0 : event.buttons !== 1) return undefined;
    if (event.type === "pointerdown") event.target.releasePointerCapture(event.pointerId);
    return emit(`${event.pointerId} ${event.target.dataset.square}`);
  }

  // Uploads. A file pasted or dropped anywhere goes to the field: only the document hears a paste with nothing focused.
  function takeFiles(id) {
    const field = getHtmlElement(id);
    function take(event) {
      const { files } = event.clipboardData ?? event.dataTransfer;
      if (!files.length) return;
      event.preventDefault();
      Object.assign(field, { files }).dispatchEvent(new Event("change"));
    }
    for (const kind of ["paste", "drop"]) document.addEventListener(kind, take);
    document.addEventListener("dragover", (event) => event.preventDefault());
    field.addEventListener("click", () => (field.value = "")); // or choosing the same file again is no change
  }

  const reportFileSize = ({ target }, emit) => target.files.length && emit(target.files[0].size);

  async function postFile({ target }, emit, address, maxBytes, seconds) {
    if (!(target.files[0]?.size <= maxBytes)) return;
    try {
      const answer = await fetch(address, { method: "POST", body: target.files[0], signal: AbortSignal.timeout(seconds * 1000) });
      emit(answer.status, (await answer.text()).slice(0, 500));
    } catch {
      emit(0, "");
    }
  }

  return {
    press, endWait, connected, tunes, unlockSound, play, vibrate, share, copy, readCount, forget, keepHighest,
    keepAwake, pushAddress, reportSquare, takeFiles, reportFileSize, postFile,
    mark: (marks) => void Object.assign(page.dataset, marks),
    setCookie: (cookie) => void (document.cookie = cookie),
    focus: (id) => getHtmlElement(id)?.focus({ preventScroll: true }),
    reveal: (id, options) => getHtmlElement(id)?.scrollIntoView(options),
    revealCurrent: (id) => getHtmlElement(id)?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" }),
  };
})();
