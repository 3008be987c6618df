// Keeps the page current: polls each [data-poll], and sends the board's forms without a reload.
"use strict";
(() => {
  const PATIENCE_MS = 8000;
  const COMPUTER_PAUSE_MS = 900;
  const BOARD_ONLY = { "Nimroom-Board": "1" };
  const connection = document.getElementById("connection");
  const announcer = document.getElementById("announcer");
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const news = () => all("[data-announce]").map((e) => e.textContent.replace(/\s+/g, " ").trim());
  const reload = () => location.replace(location.href.split("#")[0]); // never posts a form again
  const offered = new Set(all("[data-go]").map((link) => link.href));
  const newGames = () => all("[data-go]").filter((link) => !offered.has(link.href));
  let sending = false;
  let computerPly = null;

  document.documentElement.classList.add("js");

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

  function redraw(region, fresh, keepInput) {
    const [heard, ply] = [news(), region.dataset.ply];
    const belongsToVisitor = (name, element) =>
      name === "open" ||
      (keepInput && ["value", "checked"].includes(name) &&
        element.matches("input:not([type=hidden])"));
    const menus = keepInput ? all("select", region).map((menu) => [menu, menu.value]) : [];
    Idiomorph.morph(region, fresh, {
      callbacks: { beforeAttributeUpdated: (name, element) => !belongsToVisitor(name, element) },
    });
    for (const [menu, value] of menus) {
      if ([...menu.options].some((option) => option.value === value)) menu.value = value;
    }
    const changed = news().filter((words) => !heard.includes(words));
    if (changed.length) announcer.textContent = changed.join(" ");
    const detail = { moved: ply !== region.dataset.ply };
    document.dispatchEvent(new CustomEvent("redrawn", { detail }));
    // A practice board has no poll of its own, so it learns of a pause from the class's bar.
    const board = region.id === "class-bar" && document.getElementById("game");
    if (board && board.dataset.paused !== region.dataset.paused && !newGames().length) reload();
    else follow();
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

  async function send(form, button) {
    const region = form.closest("[data-live]");
    const body = new URLSearchParams(new FormData(form));
    if (button && button.name) body.set(button.name, button.value);
    const hadFocus = region.contains(document.activeElement);
    sending = true;
    try {
      const { response, page } = await request(form.action, { method: "POST", body, headers: BOARD_ONLY });
      if (response.status >= 500 || response.status === 408) throw new Error(response.statusText);
      showConnection(null);
      const fresh = page.getElementById(region.id);
      if (fresh && fresh.dataset.id === region.dataset.id) redraw(region, fresh, "auto" in form.dataset);
      else if (response.ok) location.assign(response.url);
      else form.submit(); // refused outright: let the browser show the error page
      if (hadFocus && !region.contains(document.activeElement)) {
        document.getElementById("board").focus({ preventScroll: true });
      }
      return true;
    } catch (error) {
      showConnection("unsent");
      return false;
    } finally {
      sending = false;
    }
  }

  // For poll.js. News that comes while a form is on its way is dropped, and asked for again.
  window.nimroom = {
    request,
    reload,
    showNews: (region, fresh) => sending || redraw(region, fresh, true),
    showLost(lost) {
      if (lost) showConnection("lost");
      else if (connection.textContent === connection.dataset.lost) showConnection(null);
    },
  };

  // The board is redrawn between the two halves of a double click, so the second would count too.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("[data-live] button")) event.preventDefault();
  });

  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-live] form:not([data-leaves])")) return;
    event.preventDefault();
    const button = event.submitter;
    if (!sending && !(button && button.ariaDisabled === "true")) send(event.target, button);
  });

  // A board brought back by the back button may be several moves old.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  for (const link of all("[data-go-on-arrival]")) {
    const cameBack = performance.getEntriesByType("navigation")[0].type === "back_forward";
    const go = () => document.querySelector("details[open]") || location.assign(link.href);
    if (!cameBack) setTimeout(go, Number(link.dataset.goOnArrival));
  }
  follow();
})();
