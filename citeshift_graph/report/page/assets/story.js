// One work's story, in a panel over the page.

const SIDES = ["before", "after"];
const FIRST_QUOTES = 12;
const PARTNERS = 5;

const titled = (title, ...body) => make("div", make("h3", title), body);

const interval = (row) =>
  row.drift_low == null ? "" : `${decimal(row.drift_low)} to ${decimal(row.drift_high)}`;

function showStory(number) {
  const [dialog, work, story] = [byId("story"), works[number], data.stories[number]];
  closeCharts();
  const [about = {}] = rowsOf(story?.tables.work);
  const facts = dotted(
    `Cited by ${counted(work.citers ?? 0, "paper")} here`,
    about.groups != null && counted(about.groups, "author group"),
    about.mentions != null && counted(about.mentions, "in-text citation"),
    about.self_share != null && `${percent(about.self_share)} self-citations`,
  );
  const header = make(
    "header",
    make("h2", { id: "story-title" }, work.title ?? work.label, retraction(work)),
    make("p", dotted(work.title && work.label, sourceLink(work, work.id))),
    make("p", facts),
  );
  const article = make("article", header);
  fill(dialog, make("button.close", { onclick: () => dialog.close() }, "Close"), article);
  if (!dialog.open) dialog.showModal();
  dialog.focus();
  dialog.scrollTop = 0;
  if (story) tellStory(article, work, story);
  else
    article.append(
      make("p.empty", "This report does not hold this work's story. ", explainCommand(work), " tells it."),
    );
}

function closeCharts() {
  byId("story")
    .querySelectorAll(".chart")
    .forEach((host) => Plotly.purge(host));
}

function explainCommand(work, ...options) {
  const run = data.run && data.run !== "default" ? ["--run", data.run] : [];
  return command("explain", work.id, ...run, ...options);
}

function tellStory(article, work, story) {
  const table = (name) => rowsOf(story.tables[name]);
  const sideOf = (year) => SIDES[story.step?.findIndex(([, first, last]) => first <= year && year <= last)];
  const [years, steps] = [table("years"), table("change")];
  const [yearsHost, changeHost] = [years.length && make("div.chart"), steps.length && make("div.chart")];
  const contrast = (title, name, cell) =>
    table(name).length && titled(title, contrastTable(table(name), cell, story.step));
  const parts = [
    make(
      "dl",
      table("summary").map((row) => [make("dt", row.about), make("dd", withCode(row.finding))]),
    ),
    make(
      "div.columns",
      yearsHost && titled("Share of each year's papers that cite it, and their number", yearsHost),
      changeHost && titled("Change from the period before", changeHost),
    ),
    typicalSentences(story, sideOf),
    make(
      "div.columns",
      contrast("Words gained and lost", "words", (row) => row.word),
      make(
        "div",
        contrast("Sections that cite it", "sections", (row) => row.section),
        contrast("MeSH topics gained and lost", "topics", (row) => row.topic),
      ),
    ),
    contrast("Co-citation partners gained and lost", "partners", (row) => workCell(works[row.id])),
    strongestPartners(work),
    table("periods").length && titled("Period by period", periodTable(table("periods"), steps)),
    everyQuote(work, story, sideOf),
  ];
  article.append(...present(parts));
  if (yearsHost) yearsChart(yearsHost, years, sideOf);
  if (changeHost) changeChart(changeHost, steps);
}

function typicalSentences(story, sideOf) {
  const quotes = story.typical.map(quoteOf);
  const sides = story.step ? SIDES : [undefined];
  return make(
    "div.columns.typical",
    sides.map((side, at) => {
      const own = quotes.filter((quote) => sideOf(quote.paper.year) === side);
      const title = side ? ["Typical in ", make(`span.${side}`, story.step[at][0])] : "Typical sentences";
      return (
        own.length &&
        titled(
          title,
          own.map((quote) => quotation(quote, side)),
        )
      );
    }),
  );
}

/** How many of the work's citing papers have each thing, before and after. */
function contrastTable(rows, cell, step) {
  const papers = (side, at) => ({
    title: make(`span.${side}`, step[at][0]),
    kind: "number",
    cell: (row) => [
      count(row[side]),
      row[`share_${side}`] != null && make("span.note", ` (${percent(row[`share_${side}`])})`),
    ],
  });
  const bars = {
    title: "Share of its citers",
    kind: "bar-cell",
    cell: (row) => SIDES.map((side) => bar(row[`share_${side}`], side)),
  };
  return plainTable([{ title: "", cell }, bars, ...SIDES.map(papers)], rows);
}

function strongestPartners(work) {
  const links = network.nodes.find((node) => node.work === work)?.links.slice(0, PARTNERS) ?? [];
  const partner = (link) => workCell(link.ends.find((end) => end.work !== work).work);
  const columns = [
    { title: "", cell: partner },
    numberColumn("Papers", "count"),
    numberColumn("In one sentence", "same_sentence"),
  ];
  return links.length && titled("Its strongest partners on the map", plainTable(columns, links));
}

function periodTable(periods, steps) {
  const columns = [
    { title: "Period", cell: (row) => row.period },
    numberColumn("Citing papers", "citers"),
    numberColumn("Share of all", "share", percent),
    numberColumn("Author groups", "groups"),
    numberColumn("Drift", "drift", decimal),
    { ...numberColumn("95% interval", "drift_low"), cell: interval },
    numberColumn("p", "p", probability),
    numberColumn("q", "q", probability),
    numberColumn("Score", "score", decimal),
    numberColumn("Topic change", "topic_change", decimal),
    numberColumn("By chance", "topic_chance", decimal),
  ];
  return plainTable(
    columns,
    periods.map((row) => ({ ...row, ...steps.find((step) => step.period === row.period) })),
  );
}

function everyQuote(work, story, sideOf) {
  const quotes = [...story.typical, ...story.quotes].map(quoteOf);
  quotes.sort((a, b) => (b.paper.year ?? 0) - (a.paper.year ?? 0) || a.paper.id.localeCompare(b.paper.id));
  const total = story.sentences + story.silent;
  if (!total) return null;
  const list = make("div.quotes");
  const search = make("input", {
    type: "search",
    placeholder: "Search by word, year or section",
    ariaLabel: "Search",
    oninput: () => draw(),
  });

  function draw(shown = FIRST_QUOTES) {
    const matches = matcher(search.value);
    const kept = quotes.filter((quote) =>
      matches(quote.text ?? quote.paper.title, quote.section, quote.paper.label),
    );
    fill(
      list,
      kept.slice(0, shown).map((quote) => quotation(quote, sideOf(quote.paper.year))),
      search.value && !kept.length && make("p.empty", "Nothing here matches the search."),
      moreButton(shown, kept.length, () => draw(2 * shown + 20)),
    );
  }

  draw();
  const kinds = [
    story.sentences && counted(story.sentences, "citing sentence"),
    story.silent && counted(story.silent, "citing paper") + (story.sentences ? " with no sentence" : ""),
  ];
  const sample = [
    `This report holds a sample of ${count(quotes.length)}. `,
    explainCommand(work, "--output", "story"),
    " writes all.",
  ];
  return titled(
    present(kinds).join(", and "),
    quotes.length < total && make("p.note", sample),
    quotes.length > FIRST_QUOTES && make("div.controls", search),
    list,
  );
}
