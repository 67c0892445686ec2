// A table that is too wide for its place is set row by row, with each cell under its own heading.
(() => {
  function fit(box) {
    box.classList.remove("stacked");
    if (box.scrollWidth <= box.clientWidth) return;
    const heads = [...box.querySelectorAll("thead th")].map(head => head.textContent);
    for (const cell of box.querySelectorAll("tbody th, td")) cell.dataset.head = heads[cell.cellIndex];
    box.classList.add("stacked");
  }

  const watcher = new ResizeObserver(entries => requestAnimationFrame(() => entries.forEach(entry => fit(entry.target))));
  document.currentScript.parentElement.querySelectorAll(".scroll").forEach(box => watcher.observe(box));
})();
