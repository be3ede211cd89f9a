// The theme is the system's until the reader switches it.
const page = document.documentElement;
try {
  page.dataset.theme = localStorage.getItem("localregret-theme") ?? "";
} catch {} // a browser may deny storage to a local file

function switchTheme() {
  page.dataset.theme = getComputedStyle(page).colorScheme === "dark" ? "light" : "dark";
  try {
    localStorage.setItem("localregret-theme", page.dataset.theme);
  } catch {}
}
