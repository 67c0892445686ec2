// A click on a heading sorts the rows by that column, and another turns them round. Blanks stay last.
document.querySelectorAll(".sortable table").forEach(table => {
  const heads = [...table.tHead.rows[0].cells], body = table.tBodies[0];
  const text = cell => {
    const copy = cell.cloneNode(true);
    copy.querySelector("small")?.remove();
    return copy.textContent.trim();
  };
  const number = cell => parseFloat(text(cell).replace("−", "-").replaceAll(",", ""));

  function sort(head) {
    const column = head.cellIndex, order = head.getAttribute("aria-sort");
    const sign = (order ? order === "descending" : column === 0) ? 1 : -1;
    const keyed = [...body.rows].map(row => [(column ? number : text)(row.cells[column]), row]);
    const byName = ([a], [b]) => sign * a.localeCompare(b, undefined, { numeric: true });
    const byNumber = ([a], [b]) => isNaN(a) - isNaN(b) || sign * (a - b) || 0;
    body.append(...keyed.sort(column ? byNumber : byName).map(([, row]) => row));
    heads.forEach(each => each.removeAttribute("aria-sort"));
    head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  }

  for (const head of heads) {
    const button = document.createElement("button");
    button.append(...head.childNodes);
    button.addEventListener("click", () => sort(head));
    head.append(button);
  }
});
