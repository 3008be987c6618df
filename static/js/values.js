// After a value is saved with Enter, goes on to the box whose working is now shown.
"use strict";
document.addEventListener("redrawn", () => {
  const next = document.querySelector(".value-boxes .chosen input");
  if (next && document.activeElement.matches(".value-boxes input")) next.focus();
});
