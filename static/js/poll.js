// Asks each [data-poll] for news, and hands the answer to live.js.
"use strict";
(() => {
  const POLL_MS = 1000;
  const HIDDEN_POLL_MS = 5000;
  const { request, reload, showNews, showLost } = window.nimroom;

  async function poll(region) {
    const url = region.dataset.poll;
    try {
      const { response, page } = await request(url);
      if ([403, 404].includes(response.status)) return reload();
      if (!response.ok) throw new Error(response.statusText);
      showLost(false);
      const fresh = page.getElementById(region.id);
      // An answer that was overtaken by the visitor's own move is out of date.
      if (fresh && region.dataset.poll === url) await showNews(region, fresh);
    } catch (error) {
      showLost(true);
    }
  }

  async function watch(region) {
    let askNow = () => {};
    document.addEventListener("visibilitychange", () => askNow());
    addEventListener("online", () => askNow());
    for (let waited = POLL_MS; ; waited += POLL_MS) {
      const urgent = await new Promise((resolve) => {
        askNow = () => resolve(true);
        setTimeout(resolve, POLL_MS);
      });
      const every = document.hidden ? HIDDEN_POLL_MS : Number(region.dataset.every || POLL_MS);
      if (!urgent && waited < every) continue;
      waited = 0;
      await poll(region);
    }
  }

  document.querySelectorAll("[data-poll]").forEach(watch);
})();
