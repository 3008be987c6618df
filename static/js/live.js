// Sends the forms of a [data-live] region without a reload, and redraws regions that have news.
"use strict";
(() => {
  const PATIENCE_MS = 8000;
  const COMPUTER_PAUSE_MS = 1000;
  const RETRY_MS = 2000;
  const DOUBLE_TAP_MS = 700;
  const FINGER_PX = 20;
  const BUSY_TRIES = 4;
  const BOARD_ONLY = { "Nimroom-Board": "1" };
  const connection = document.getElementById("connection");
  const announcer = document.getElementById("announcer");
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const news = () => all("[data-announce]").map((e) => e.textContent.replace(/\s+/g, " ").trim());
  const here = () => location.href.split("#")[0];
  const reload = () => location.replace(here()); // never posts a form again
  const placeOf = (box) => `${box.form && box.form.getAttribute("action")} ${box.name}`;
  const isShowing = (problem) => connection.textContent === connection.dataset[problem];
  const plyOf = (region) => (region.querySelector("[data-ply]") || region).dataset.ply;
  const offered = new Set(all("[data-go]").map((link) => link.href));
  const newGames = () => all("[data-go]").filter((link) => !offered.has(link.href));
  let shownAt = here();
  let sending = null; // the form that is on its way
  let computerPly = null;
  let lastClick = {};
  let pressed = null; // older browsers don't say which button sent a form

  document.documentElement.classList.add("js");

  // The teacher, or another tab, has changed it. Redrawing one region would mix two languages.
  function isInAnotherLanguage(response) {
    const language = response.headers.get("Content-Language");
    return response.ok && Boolean(language) && language !== document.documentElement.lang;
  }

  // What was being typed is put back once the page has come in its new language.
  function keepTyping() {
    const typed = all("input[type=text], input:not([type]), textarea").filter((box) => box.value !== box.defaultValue);
    const kept = typed.map((box) => [placeOf(box), { text: box.value, hasFocus: box === document.activeElement }]);
    if (kept.length) sessionStorage.setItem("typed", JSON.stringify(kept));
  }

  function changeLanguage() {
    try {
      keepTyping();
    } finally {
      reload(); // even if storage is blocked
    }
  }

  function putBackTyping() {
    const typed = new Map(JSON.parse(sessionStorage.getItem("typed")));
    sessionStorage.removeItem("typed");
    for (const box of all("input:not([type=hidden]), textarea")) {
      const { text, hasFocus } = typed.get(placeOf(box)) || {};
      if (text !== undefined) box.value = text;
      if (hasFocus) box.focus();
    }
  }

  function showConnection(problem) {
    const words = problem ? connection.dataset[problem] : "";
    if (connection.textContent !== words) connection.textContent = words;
  }

  async function request(url, options) {
    const control = new AbortController();
    const timer = setTimeout(() => control.abort(), PATIENCE_MS);
    try {
      const response = await fetch(url, { ...options, signal: control.signal });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      return { response, page };
    } finally {
      clearTimeout(timer);
    }
  }

  // `keeps` says which inputs hold something of the visitor's that the page doesn't know about.
  function redraw(region, fresh, keeps) {
    const [heard, ply] = [news(), plyOf(region)];
    const belongsToVisitor = (name, element) =>
      name === "open" ||
      (["value", "checked"].includes(name) && element.matches("input:not([type=hidden])") && keeps(element));
    const menus = all("select", region).filter(keeps).map((menu) => [menu, menu.value]);
    Idiomorph.morph(region, fresh, {
      restoreFocus: false,
      callbacks: { beforeAttributeUpdated: (name, element) => !belongsToVisitor(name, element) },
    });
    for (const [menu, value] of menus) {
      if ([...menu.options].some((option) => option.value === value)) menu.value = value;
    }
    const changed = news().filter((words) => !heard.includes(words));
    if (changed.length) announcer.textContent = changed.join(" ");
    const moved = ply !== plyOf(region);
    if (moved) showConnection(null); // so a move whose answer was lost did arrive
    document.dispatchEvent(new CustomEvent("redrawn", { detail: { moved } }));
    // A practice board has no poll of its own, so it learns of a pause from the class's bar.
    const board = region.id === "class-bar" && document.getElementById("game");
    if (board && board.dataset.paused !== region.dataset.paused && !newGames().length) reload();
    else follow();
  }

  // Changes page without leaving full screen, which any real navigation would.
  function swapTo(address, region, fresh) {
    history.pushState(null, "", address);
    shownAt = here();
    document.body.className = fresh.ownerDocument.body.className;
    document.title = fresh.ownerDocument.title;
    computerPly = null;
    redraw(region, fresh, () => false);
  }

  // Goes to a game that has just begun, and gives the computer its turn.
  function follow() {
    for (const link of newGames()) {
      offered.add(link.href);
      setTimeout(() => location.assign(link.href), Number(link.dataset.go));
    }
    const form = document.querySelector("form[data-auto]");
    if (!form) computerPly = null;
    if (!form || form.elements.ply.value === computerPly) return;
    const ply = (computerPly = form.elements.ply.value);
    setTimeout(function move() {
      const current = document.querySelector("form[data-auto]");
      if (!current || current.elements.ply.value !== ply) return;
      if (sending) return setTimeout(move, COMPUTER_PAUSE_MS);
      send(current).then((arrived) => arrived || setTimeout(move, 3 * COMPUTER_PAUSE_MS));
    }, COMPUTER_PAUSE_MS);
  }

  // A move may have arrived though its answer didn't, and not every board has a poll to say so.
  async function catchUp(region, ply) {
    if (plyOf(region) !== ply || !isShowing("unsent")) return;
    try {
      const fresh = (await request(here())).page.getElementById(region.id);
      if (!fresh || sending || plyOf(region) !== ply) return;
      if (plyOf(fresh) !== ply) redraw(region, fresh, () => false);
      else if (isShowing("unsent")) showConnection("back");
    } catch (error) {
      setTimeout(catchUp, RETRY_MS, region, ply);
    }
  }

  // Whatever is typed next replaces the last move, and is never added to it.
  function selectMoves() {
    if (document.activeElement.matches("[data-move-box]")) document.activeElement.select();
  }

  function fieldsOf(form, button) {
    const body = new URLSearchParams(new FormData(form));
    if (button && button.name) body.set(button.name, button.value);
    if (form.id === "typed-move") all("[name=also]:checked").forEach((box) => body.append("also", box.value));
    return body;
  }

  // A busy site has done nothing, so the form can safely go again.
  async function post(address, body, tries = BUSY_TRIES) {
    const answer = await request(address, { method: "POST", body, headers: BOARD_ONLY });
    if (answer.response.status !== 503 || tries === 1) return answer;
    await new Promise((resolve) => setTimeout(resolve, Math.random() * RETRY_MS));
    return post(address, body, tries - 1);
  }

  async function send(form, button) {
    const [region, body] = [form.closest("[data-live]"), fieldsOf(form, button)];
    const [isAutomatic, hadFocus] = ["auto" in form.dataset, region.contains(document.activeElement)];
    const typedSince = new Set();
    const noteTyping = ({ target }) => typedSince.add(target);
    const keeps = (input) => isAutomatic || typedSince.has(input);
    sending = form;
    document.addEventListener("input", noteTyping);
    document.dispatchEvent(new Event("sending"));
    try {
      const { response, page } = await post((button && button.getAttribute("formaction")) || form.action, body);
      if (response.status >= 500 || response.status === 408) throw new Error(response.statusText);
      showConnection(null);
      document.dispatchEvent(new Event("answered"));
      const fresh = page.getElementById(region.id);
      if (!isAutomatic) all(".confirm[open]", region).forEach((details) => (details.open = false));
      const isSamePage = fresh && fresh.dataset.id === region.dataset.id;
      if (isSamePage && isInAnotherLanguage(response)) reload();
      else if (isSamePage) redraw(region, fresh, keeps);
      else if (fresh && response.ok && document.fullscreenElement) swapTo(response.url, region, fresh);
      else if (response.ok) location.assign(response.url);
      else form.submit(); // refused outright: let the browser show the error page
      if (!isAutomatic && !typedSince.size) selectMoves();
      const home = document.getElementById("board") || region.querySelector("summary, button");
      if (hadFocus && !region.contains(document.activeElement)) home.focus({ preventScroll: true });
      return true;
    } catch (error) {
      showConnection("unsent");
      setTimeout(catchUp, RETRY_MS / 4, region, plyOf(region));
      return false;
    } finally {
      sending = null;
      document.removeEventListener("input", noteTyping);
      document.dispatchEvent(new Event("sent"));
    }
  }

  // While `pending` gives a promise, a press on one of these controls waits for it.
  function holdClicks(selector, pending) {
    document.addEventListener("click", async (event) => {
      const control = event.target.closest(selector);
      const wait = control && pending();
      if (!wait) return;
      event.preventDefault();
      event.stopPropagation();
      await wait;
      if (control.isConnected) control.click();
    }, true);
  }

  // For the other scripts. News that comes while a form is on its way is dropped, and asked for again.
  window.nimroom = {
    request,
    reload,
    isInAnotherLanguage,
    changeLanguage,
    keepTyping,
    swapTo,
    holdClicks,
    showNews: (region, fresh) => sending || redraw(region, fresh, () => true),
    showLost(lost) {
      if (lost && !isShowing("unsent")) showConnection("lost");
      else if (!lost && isShowing("lost")) showConnection(null);
    },
  };

  // Nor must a second tap press whatever the first one brought under the finger.
  function landsOnSomethingNew({ clientX, clientY, detail, timeStamp }) {
    const isNear = detail && Math.hypot(clientX - lastClick.x, clientY - lastClick.y) < FINGER_PX;
    const isOther = pressed.type === "submit" && pressed.form && pressed.form.action !== lastClick.form;
    return isNear && isOther && timeStamp - lastClick.at < DOUBLE_TAP_MS;
  }

  document.addEventListener("click", (event) => {
    pressed = event.target.closest("button");
    // The board is redrawn between the two halves of a double click, so the second would count too.
    if (!pressed || !pressed.closest("[data-live]")) return;
    if (event.detail > 1 || landsOnSomethingNew(event)) event.preventDefault();
    else lastClick = { x: event.clientX, y: event.clientY, at: event.timeStamp, form: pressed.form && pressed.form.action };
  });

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.matches("[data-live] form:not([data-leaves])")) return;
    event.preventDefault();
    selectMoves();
    const button = event.submitter || (pressed && pressed.form === form ? pressed : null);
    if (button && button.getAttribute("aria-disabled") === "true") form.dispatchEvent(new Event("too-soon", { bubbles: true }));
    else if (!sending) send(form, button);
    // A move is for the board that was on show, but any other press can wait its turn.
    else if (!form.elements.ply && form !== sending) {
      document.addEventListener("sent", () => form.isConnected && !sending && send(form, button), { once: true });
    }
  });

  // A board brought back by the back button may be several moves old.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  addEventListener("popstate", () => here() === shownAt || !document.getElementById("game") || location.reload());

  for (const link of all("[data-go-on-arrival]")) {
    const [arrival] = performance.getEntriesByType("navigation");
    const go = () => document.querySelector("details[open]") || location.assign(link.href);
    if (!arrival || arrival.type !== "back_forward") setTimeout(go, Number(link.dataset.goOnArrival));
  }
  follow();
  putBackTyping(); // last, since storage can be blocked
})();
