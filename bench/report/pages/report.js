// Sorts a table of report.html by the clicked column, and fills in the links to its sections.
function sortBy(header) {
  const sign = header.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
  for (const other of header.parentNode.cells) other.removeAttribute('aria-sort');
  header.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');
  const body = header.closest('table').tBodies[0];
  body.append(...[...body.rows].sort((upper, lower) => {
    const a = upper.cells[header.cellIndex], b = lower.cells[header.cellIndex];
    if (!a.dataset.n !== !b.dataset.n) return a.dataset.n ? -1 : 1;
    return sign * (a.dataset.n ? a.dataset.n - b.dataset.n
      : a.textContent.localeCompare(b.textContent, 'en', {numeric: true}));
  }));
}
for (const header of document.querySelectorAll('th')) {
  header.tabIndex = 0;
  header.onclick = () => sortBy(header);
  header.onkeydown = event => { if (event.key === 'Enter') sortBy(header); };
}
for (const heading of document.querySelectorAll('h2')) {
  heading.id = heading.textContent.toLowerCase().replace(/\W+/g, '-');
  const link = document.querySelector('nav').appendChild(document.createElement('a'));
  link.href = '#' + heading.id;
  link.textContent = heading.textContent;
}
