for (const table of document.querySelectorAll("table")) {
  const body = table.tBodies[0];
  const heads = [...table.tHead.rows[0].cells];
  table.previousElementSibling.addEventListener("input", ({ target }) => {
    const wanted = target.value.trim().toLowerCase();
    for (const row of body.rows) {
      row.hidden = !row.cells[0].textContent.toLowerCase().includes(wanted);
    }
  });
  heads.forEach((head, column) => head.addEventListener("click", () => {
    const isAmount = "amount" in body.rows[0].cells[column].dataset;
    const descending = head.ariaSort ? head.ariaSort === "ascending" : isAmount;
    heads.forEach(other => other.ariaSort = null);
    head.ariaSort = descending ? "descending" : "ascending";
    const compare = isAmount
      ? (a, b) => a.dataset.amount - b.dataset.amount
      : (a, b) => a.textContent.localeCompare(b.textContent, "en", { numeric: true });
    const rows = [...body.rows].sort((a, b) => compare(a.cells[column], b.cells[column]));
    body.append(...(descending ? rows.reverse() : rows));
  }));
}
