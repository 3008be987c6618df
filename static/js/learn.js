// Saves the explorer's marks, follows the class's help level, and prints a worksheet once it is made.
"use strict";
(() => {
  const RETRY_MS = 3000;
  const map = document.getElementById("map");
  const saving = document.getElementById("saving");
  const unsaved = new Set();
  let underWay = null;

  // Only the cells that changed are sent, so that another tab's marks are left alone.
  async function sendMarks() {
    const boxes = [...unsaved];
    const body = new URLSearchParams();
    unsaved.clear();
    map.querySelectorAll("[type=hidden]").forEach((field) => body.append(field.name, field.value));
    for (const box of boxes) {
      body.append("only", box.value);
      if (box.checked) body.append("lose", box.value);
    }
    try {
      const response = await fetch(map.action, { method: "POST", body, keepalive: true });
      if (response.status >= 500) throw new Error(response.statusText);
      if (!response.ok) map.submit(); // refused: the page that comes back says why
      return response.ok;
    } catch (error) {
      boxes.forEach((box) => unsaved.add(box));
      setTimeout(save, RETRY_MS);
      return false;
    }
  }

  // One request at a time, so that a quick second tap can't overtake the first.
  function save() {
    if (underWay || !unsaved.size) return underWay;
    underWay = sendMarks().then((saved) => {
      underWay = null;
      saving.textContent = saved ? saving.dataset.saved : saving.dataset.unsaved;
      saving.classList.toggle("unsaved", !saved);
      return saved && save();
    });
    return underWay;
  }

  if (saving) {
    map.addEventListener("change", ({ target }) => {
      unsaved.add(target);
      save();
    });
    addEventListener("pagehide", () => unsaved.size && sendMarks());
    // The next page must not be drawn before the last mark has arrived.
    window.nimroom.holdClicks("a[href], button", () => underWay);
  }

  let level = null;
  async function followHelpLevel() {
    const [bar, page] = [document.getElementById("class-bar"), document.querySelector("[data-drawn-at-level]")];
    const isLeaving = bar && bar.querySelector("[data-go-on-arrival]");
    if (bar && page && !isLeaving && bar.dataset.helpLevel !== page.dataset.drawnAtLevel) {
      await save();
      window.nimroom.reload();
    }
    const [round, menu] = [document.querySelector("[data-help]"), document.querySelector("select[name=telling]")];
    if (round && menu && round.dataset.help !== level) menu.value = level = round.dataset.help;
  }
  document.addEventListener("redrawn", followHelpLevel);
  followHelpLevel();

  const address = new URL(location.href);
  if (address.searchParams.has("print") && document.getElementById("sheet")) {
    address.searchParams.delete("print");
    history.replaceState(null, "", address); // so that Back and Reload don't print again
    addEventListener("load", () => print());
  }
})();
