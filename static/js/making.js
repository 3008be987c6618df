// Reads the rule back as the boxes are ticked.
"use strict";
(() => {
  const { request, showNews } = window.nimroom;
  const form = document.getElementById("making");
  let latest = 0;

  async function readBack() {
    const [mine, address] = [++latest, `${form.action}?${new URLSearchParams(new FormData(form))}`];
    try {
      const fresh = (await request(address)).page.getElementById("made");
      if (mine !== latest) return;
      const made = document.getElementById("made");
      const link = (fresh.querySelector("input[readonly]") || {}).value;
      showNews(made, fresh);
      made.querySelectorAll("input[readonly]").forEach((box) => (box.value = link));
      history.replaceState(null, "", made.dataset.here || address);
    } catch (error) {
      form.submit();
    }
  }

  form.addEventListener("change", readBack);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    readBack();
  });
})();
