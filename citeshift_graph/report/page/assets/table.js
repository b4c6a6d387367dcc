// Tables. A column has a `title`, a `cell(row)`, and perhaps a class (`kind`) and a `value(row)` to sort by.

const selectorOf = (tag, column) => (column.kind ? `${tag}.${column.kind}` : tag);

const tableRow = (columns, row) =>
  make(
    "tr",
    columns.map((column) => make(selectorOf("td", column), column.cell(row))),
  );

/** Without the columns that would be empty. */
const usedColumns = (columns, rows) =>
  columns.filter(({ value }) => !value || rows.some((row) => value(row) != null));

function numberColumn(title, name, format = count) {
  return { title, kind: "number", value: (row) => row[name], cell: (row) => format(row[name]) };
}

function plainTable(columns, rows) {
  const used = usedColumns(columns, rows);
  const head = make(
    "tr",
    used.map((column) => make(selectorOf("th", column), column.title)),
  );
  return make(
    "div.scrolls",
    make(
      "table",
      head,
      rows.map((row) => tableRow(used, row)),
    ),
  );
}

/** Draws `rows` in `host`, a few at first. Returns a function that narrows them to those that pass a test. */
function sortableTable(host, columns, rows, firstRows, open) {
  const used = usedColumns(columns, rows);
  let [sortedBy, sign, shown, keep] = [null, 1, firstRows, () => true];

  function compare(first, second) {
    const [a, b] = [sortedBy.value(first), sortedBy.value(second)];
    if (a == null || b == null) return (a == null) - (b == null);
    return sign * (typeof a === "string" ? a.localeCompare(b) : a - b);
  }

  function heading(column) {
    function onclick() {
      sign = column === sortedBy ? -sign : column.ascending ? 1 : -1;
      sortedBy = column;
      draw();
      host.querySelector("[aria-sort] button").focus({ preventScroll: true });
    }
    const cell = make(
      selectorOf("th", column),
      column.value ? make("button", { onclick }, column.title) : column.title,
    );
    if (column === sortedBy) cell.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    return cell;
  }

  function line(row) {
    function onclick(event) {
      if (!event.target.closest("a")) open(row);
    }
    return Object.assign(tableRow(used, row), { className: "opens", onclick });
  }

  function draw() {
    const kept = rows.filter(keep);
    if (sortedBy) kept.sort(compare);
    const table = make(
      "table",
      make("thead", make("tr", used.map(heading))),
      make("tbody", kept.slice(0, shown).map(line)),
    );
    fill(
      host,
      kept.length
        ? make("div.scrolls", table)
        : rows.length && make("p.empty", "No row here matches the search."),
      moreButton(shown, kept.length, () => {
        shown = 2 * shown + 20;
        draw();
      }),
    );
  }

  draw();
  return (test) => {
    [keep, shown] = [test, firstRows];
    draw();
  };
}
