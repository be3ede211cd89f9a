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

// Chromium would paste a line break before each formula, so the MathML steps aside while its text is read.
addEventListener("copy", (event) => {
  const selection = getSelection();
  if (![...document.querySelectorAll(".as-text")].some((text) => selection.containsNode(text, true))) return;
  const place = [scrollX, scrollY];
  page.classList.add("copying");
  event.clipboardData.setData("text/plain", selection.toString());
  page.classList.remove("copying");
  scrollTo(...place);
  event.preventDefault();
});
