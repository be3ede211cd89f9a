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

addEventListener("keydown", (event) => {
  const menu = document.getElementById("site-menu");
  if (event.key !== "Escape" || !menu?.open) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// A phone would shrink an SVG file to fit its screen, so a figure is enlarged within the page, where it can scroll.
addEventListener("click", (event) => {
  const dialog = document.getElementById("enlarged-figure");
  if (event.target === dialog) return dialog.close(); // a click on the backdrop
  const image = event.target.closest("a.enlarge")?.querySelector("img");
  if (!image || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const enlarged = image.cloneNode();
  enlarged.style.width = `${2 * image.width}px`;
  dialog.querySelector("div").replaceChildren(enlarged);
  dialog.showModal();
});

// A browser would copy a formula as loose symbols, and only the selected ones. We copy all of it, as TeX.
addEventListener("copy", (event) => {
  const selection = getSelection();
  if (selection.isCollapsed) return;
  const excerpt = document.createElement("div");
  for (let index = 0; index < selection.rangeCount; index++) {
    excerpt.append(withWholeFormulas(selection.getRangeAt(index)).cloneContents());
  }
  const formulas = excerpt.querySelectorAll(".formula");
  if (!formulas.length) return;
  for (const formula of formulas) formula.replaceWith(formula.dataset.tex);
  // innerText has the line breaks of paragraphs and tables only while its element is on the page.
  document.body.append(excerpt);
  event.clipboardData.setData("text/plain", excerpt.innerText);
  excerpt.remove();
  event.preventDefault();
});

function withWholeFormulas(selected) {
  const formulaAround = (node) => (node instanceof Element ? node : node.parentElement)?.closest(".formula");
  const range = selected.cloneRange();
  const first = formulaAround(range.startContainer);
  const last = formulaAround(range.endContainer);
  if (first) range.setStartBefore(first);
  if (last) range.setEndAfter(last);
  return range;
}
