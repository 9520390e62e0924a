// The panel of reviews. Its filters live in the address, so Back closes it and a link can be shared.

const ADDRESS = "#read?";
const STEP = 50;
const RELATED = 8;

const byId = (id) => document.getElementById(id);
const panel = byId("panel");
const form = byId("filters");
const fields = [...form.elements];
const links = [...document.querySelectorAll("a[data-to]")];
const number = (value) => value.toLocaleString("en");
const counted = (value) => `${number(value)} review${value === 1 ? "" : "s"}`;
const isolated = (text) => element("bdi", "", text);

let reviews = null;
let opener = null;

function filters() {
  return Object.fromEntries(fields.filter((field) => field.value.trim()).map((field) => [field.name, field.value]));
}

function optionOf(name, code) {
  return form.elements[name]?.querySelector(`option[value="${code}"]`);
}

function labelOf(field) {
  return field.name === "search" ? "Search" : field.previousSibling.textContent;
}

function valueOf(field) {
  return field.name === "search" ? field.value : field.selectedOptions[0].text;
}

function factsOf(review) {
  const facts = [];
  if (review.rating !== null) facts.push([`${review.rating} of ${panel.dataset.best}`]);
  for (const field of fields.filter(({ name }) => name === "period" || name.startsWith("group"))) {
    const option = optionOf(field.name, review[field.name]);
    if (option) facts.push([isolated(labelOf(field)), ": ", isolated(option.text)]);
  }
  if (review.id !== null) facts.push(["id ", isolated(review.id)]);
  facts.push([`review no. ${number(review.row)} in your file`]);
  if (review.copies > 1) facts.push([`${number(review.copies)} copies`]);
  return facts.map((parts) => element("span", "", ...parts));
}

/** The summary's own count for these filters, if some number on the page stands for them. */
function exactCount(chosen) {
  const spelled = (query) => String([...new URLSearchParams(query)].sort());
  const wanted = spelled(chosen);
  return links.find(({ dataset }) => dataset.reviews && spelled(dataset.to) === wanted)?.dataset.reviews;
}

function showStatus(found, chosen) {
  const all = Number(panel.dataset.counted);
  const rated = found.filter((review) => review.rating !== null);
  let parts;
  if (reviews.length === all) {
    const mean = rated.reduce((sum, review) => sum + review.rating, 0) / rated.length;
    parts = [counted(found.length), ` of ${number(all)}`, rated.length ? `, rated ${mean.toFixed(1)} on average.` : "."];
  } else {
    const exact = exactCount(chosen);
    parts = exact
      ? [counted(Number(exact)), `. This page holds the text of ${number(found.length)}.`]
      : [counted(found.length), ` among the ${number(reviews.length)} that this page holds, of ${number(all)}.`];
  }
  byId("status").replaceChildren(element("b", "", parts[0]), ...parts.slice(1));
}

/** A theme's chart is of all its reviews, so any other filter hides it. */
function showCourse({ theme, ...others }) {
  const chart = !Object.keys(others).length && byId(`theme-${theme}`)?.querySelector(".chart");
  const figure = byId("course");
  figure.hidden = !chart;
  if (!chart) return;
  figure.className = optionOf("theme", theme).dataset.kind;
  figure.firstChild.textContent = chart.getAttribute("aria-label");
  figure.querySelector("svg").replaceWith(chart.cloneNode(true));
}

/** Buttons for the commonest themes of the reviews found, unless one is chosen already. */
function showRelated({ found, fits }, chosen) {
  const counts = new Map();
  for (const { opinions } of chosen.theme ? [] : found) {
    for (const theme of new Set(opinions.filter(fits).map((opinion) => opinion.theme))) {
      if (theme >= 0) counts.set(theme, (counts.get(theme) ?? 0) + 1);
    }
  }
  const commonest = [...counts].sort((first, second) => second[1] - first[1]).slice(0, RELATED);
  byId("related").replaceChildren(...commonest.map(([theme, count]) => {
    const { text, dataset: { kind } } = optionOf("theme", theme);
    const button = element("button", kind, isolated(text), " ", element("small", "", number(count)));
    button.type = "button";
    button.title = kind;
    button.onclick = () => {
      form.elements.theme.value = theme;
      panel.focus();
      refilter();
    };
    return button;
  }));
}

function showReviews(selection) {
  const list = byId("found");
  const extend = () => {
    const next = selection.found.slice(list.children.length, list.children.length + STEP);
    const items = next.map((review) => drawReview(review, selection, factsOf(review)));
    list.append(...items);
    const isAll = list.children.length === selection.found.length;
    byId("more").hidden = isAll;
    byId("shown").textContent = isAll ? "" : `The first ${number(list.children.length)} of ${number(selection.found.length)}.`;
    return items;
  };
  byId("more").onclick = () => {
    const [first] = extend();
    first.tabIndex = -1;
    first.focus({ preventScroll: true });
  };
  list.replaceChildren();
  extend();
}

function fillPanel() {
  reviews ??= readReviews();
  const chosen = filters();
  const active = fields.filter((field) => field.name in chosen);
  const selection = select(reviews, chosen);
  const leading = active.find((field) => ["theme", "topic", "aspect", "category"].includes(field.name));
  byId("panel-heading").replaceChildren(isolated(leading ? valueOf(leading) : "Reviews"));
  for (const field of fields) field.classList.toggle("active", active.includes(field));
  byId("clear").hidden = !active.length;
  byId("chosen").replaceChildren(...(active.length
    ? active.map((field) => element("span", "", isolated(labelOf(field)), ": ", isolated(valueOf(field))))
    : ["No filter"]));
  showStatus(selection.found, chosen);
  showCourse(chosen);
  showRelated(selection, chosen);
  showReviews(selection);
}

let typing;

function refilter() {
  clearTimeout(typing);
  history.replaceState(null, "", ADDRESS + new URLSearchParams(filters()));
  fillPanel();
}

function followAddress() {
  const isOpen = location.hash.startsWith(ADDRESS);
  const wasOpen = !panel.hidden;
  panel.hidden = byId("backdrop").hidden = !isOpen;
  byId("report").inert = isOpen;
  document.documentElement.classList.toggle("reading", isOpen);
  if (isOpen) {
    const query = new URLSearchParams(location.hash.slice(ADDRESS.length));
    for (const field of fields) {
      field.value = query.get(field.name) ?? "";
      if (field.selectedIndex < 0) field.value = "";
    }
    fillPanel();
    panel.scrollTop = 0;
    (opener && !query.size ? form.elements.search : panel).focus();
  } else if (wasOpen) {
    opener?.focus({ preventScroll: true });
    opener = null;
  }
}

function closePanel() {
  // A panel that a shared address opened has no report behind it in the history.
  if (opener) return history.back();
  history.replaceState(null, "", "#");
  followAddress();
}

for (const link of links) link.href = ADDRESS + link.dataset.to;
byId("report").addEventListener("click", ({ target }) => { opener = target.closest("a[data-to]"); });
byId("close").onclick = byId("backdrop").onclick = closePanel;
byId("clear").onclick = () => {
  form.reset();
  panel.focus();
  refilter();
};
form.addEventListener("input", ({ target }) => {
  clearTimeout(typing);
  if (target.name === "search") typing = setTimeout(() => panel.hidden || refilter(), 150);
  else refilter();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  refilter();
});
addEventListener("keydown", ({ key, repeat }) => {
  if (key === "Escape" && !repeat && !panel.hidden) closePanel();
});
addEventListener("hashchange", followAddress);

const languageNames = new Intl.DisplayNames("en", { type: "language" });
for (const node of document.querySelectorAll("[data-language]")) {
  if (/^[a-z]{2,3}$/.test(node.dataset.language)) node.textContent = languageNames.of(node.dataset.language);
}
followAddress();
