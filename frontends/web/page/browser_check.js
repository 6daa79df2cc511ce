/* Runs before anything is drawn, and in any browser: hence the old syntax. */
(function () {
  /* Whatever has color-mix() also has modules, container queries and <dialog>. */
  var capable =
    window.WebSocket && window.CSS && CSS.supports &&
    CSS.supports("color", "color-mix(in srgb, red, blue)");
  if (!capable) {
    location.replace(location.pathname + "?basic");
    return;
  }
  try {
    var theme = JSON.parse(localStorage.getItem("parlor.theme") || "null");
    if (theme && theme !== "auto") document.documentElement.setAttribute("data-theme", theme);
  } catch (_refused) {
    /* Without storage the page follows the system. */
  }
})();
