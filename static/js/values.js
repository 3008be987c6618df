// Keeps the values as they are typed, and brings what a press has changed into view.
"use strict";
(() => {
  let underWay = null;
  let isStale = false;

  // One request at a time. A value that is refused waits for a button, whose answer says why.
  function save() {
    isStale = Boolean(underWay);
    if (underWay) return;
    const form = document.getElementById("value-row");
    const body = new URLSearchParams(new FormData(form));
    underWay = fetch(form.action, { method: "POST", body, keepalive: true, redirect: "manual" })
      .catch(() => window.nimroom.showLost(true))
      .then(() => {
        underWay = null;
        if (isStale) save();
      });
  }

  document.addEventListener("input", ({ target }) => target.matches(".value-boxes input") && save());
  window.nimroom.holdClicks("a[href]", () => underWay);

  document.addEventListener("sent", () => {
    const next = document.querySelector(".value-boxes .chosen input");
    if (next && document.activeElement.matches(".value-boxes input")) next.focus();
    const news = document.querySelector("#check, #refusal");
    if (news) news.scrollIntoView({ block: "nearest" });
  });
})();
