// Small pieces of the page. Text only ever enters it as text nodes, so markup in a title stays text.

const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter(Boolean);

/** `make("p.note", {title: "..."}, ...children)`. Children that are missing or false are skipped. */
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  if (children[0]?.constructor === Object) Object.assign(element, children.shift());
  return fill(element, children);
}

function fill(element, ...children) {
  element.replaceChildren(...present(children));
  return element;
}

const dotted = (...parts) => present(parts).flatMap((part, at) => (at ? [" · ", part] : [part]));

const withCode = (text) => text.split("`").map((part, at) => (at % 2 ? make("code", part) : part));

/** A command that can be pasted into a shell, whatever an id holds. */
function command(...words) {
  const quoted = (word) => (/^[\w:./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return make("code", ["citeshift", ...words].map(quoted).join(" "));
}

const retraction = (work) => work.retracted && [" ", make("span.badge.retracted", "retracted")];

const storyAddress = (work) => `#work=${encodeURIComponent(work.id)}`;

function workCell(work) {
  const name = make("a", { href: storyAddress(work) }, work.title ?? work.label);
  return make(
    "div.work",
    make("div.clamped", name),
    make("div.note", work.title && work.label, retraction(work)),
  );
}

const SITES = { doi: "doi.org", pmid: "pubmed.ncbi.nlm.nih.gov", openalex: "openalex.org" };

/** A link to the work's page, or plain text if none is known. */
function sourceLink(work, text) {
  const [kind, key] = work.doi ? ["doi", work.doi] : work.id.split(":");
  const href = SITES[kind] && `https://${SITES[kind]}/${encodeURIComponent(key).replaceAll("%2F", "/")}`;
  return href
    ? make("a", { href, target: "_blank", rel: "noreferrer", title: work.title ?? "" }, text)
    : text;
}

/** Spans count code points, where a JavaScript string counts UTF-16 units. */
function highlighted(text, spans) {
  const letters = Array.from(text);
  const edges = [0, ...spans.flat(), letters.length];
  return edges.slice(1).map((end, at) => {
    const part = letters.slice(edges[at], end).join("");
    return at % 2 ? make("mark", part) : part;
  });
}

function quotation({ paper, own, text, spans, section }, side) {
  const words = text == null ? paper.title : highlighted(text, spans);
  const source = dotted(
    sourceLink(paper, paper.label),
    section !== "Other" && section,
    own && "self-citation",
  );
  const element = make("blockquote", words && make("p", words), make("div.note", source, retraction(paper)));
  if (side) element.dataset.side = side;
  return element;
}

function bar(share, side) {
  return make(`span.bar.${side}`, make("i", { style: `width: ${100 * (share ?? 0)}%` }));
}

/** Buttons of which one is pressed, at first the first. */
function tabs(host, choices, choose) {
  const buttons = choices.map((choice) => make("button", { onclick: () => press(choice) }, choice.title));
  function press(chosen) {
    buttons.forEach((button, at) => button.setAttribute("aria-pressed", choices[at] === chosen));
    choose(chosen);
  }
  fill(host, buttons);
  press(choices[0]);
}

function moreButton(shown, total, onclick) {
  return (
    shown < total &&
    make(
      "div.more",
      make("button", { onclick }, "Show more"),
      make("span.note", `${count(shown)} of ${count(total)}`),
    )
  );
}
