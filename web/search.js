// The search page. tools/search.py writes the index, with one record for each section.
const AT_A_TIME = 10;
const root = new URL(document.documentElement.dataset.content_root, location).href;

// The section that defines a term comes first, and the API reference after the book.
async function find(pagefind, query) {
  const words = query.toLowerCase().split(/\s+/).join(" ");
  const terms = Object.keys((await pagefind.filters()).defines);
  const exact = terms.filter((term) => [term, `${term}s`, term.replace(/s$/, "")].includes(words));
  const longer = terms.filter((term) => term.startsWith(`${words} `));
  const defining = (kind, any) =>
    any.length && { filters: { kind, defines: { any } }, sort: { place: "asc" } };
  const ranks = [
    defining("book", exact),
    defining("book", longer),
    defining("reference", exact),
    { filters: { kind: "book" } },
    { filters: { kind: "reference" } },
  ].filter(Boolean);
  const searches = await Promise.all(ranks.map((rank) => pagefind.search(query, rank)));
  const found = searches.flatMap(({ results }) => results);
  const distinct = [...new Map(found.map((result) => [result.id, result])).values()];
  // For a word that it lacks, Pagefind takes the longest start that it has, such as a formula's x.
  const text = (await load(distinct, AT_A_TIME)).map((it) => [it.content, it.meta.greek]).join();
  const starts = letters(words).match(/(?<!\p{L})\p{L}{3}/gu) ?? [];
  return starts.every((start) => letters(text).includes(start)) ? distinct : [];
}

function letters(text) {
  return text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
}

function load(results, count) {
  return Promise.all(results.slice(0, count).map((result) => result.data()));
}

function listItem({ raw_url, meta, excerpt }) {
  const item = document.createElement("li");
  item.innerHTML = `<a></a><small></small><p>${excerpt}</p>`; // Pagefind escapes the excerpt.
  const [link, page] = item.children;
  const marked = [...item.querySelectorAll("mark")].map((mark) => mark.textContent.toLowerCase());
  const address = new URL(`.${decodeURIComponent(raw_url)}`, root);
  // Sphinx marks these on the page, even inside other words, so the shortest are left out.
  const words = new Set(marked.join(" ").match(/[\p{L}\d_]{3,}/gu));
  address.searchParams.set("highlight", [...words].join(" "));
  link.href = address;
  link.textContent = meta.title;
  page.textContent = meta.page === meta.title ? "" : meta.page;
  return item;
}

export function startSearch(box) {
  const [field, status, list, more] = ["input", "[role=status]", "ol", ":scope > button"].map(
    (selector) => box.querySelector(selector),
  );

  async function show(count) {
    const query = field.value.trim();
    try {
      const pagefind = await import(`${root}pagefind/pagefind.js`);
      await pagefind.options({ ranking: { metaWeights: { page: 2, greek: 10 } } });
      const found = query ? await find(pagefind, query) : [];
      const shown = await load(found, count);
      if (query !== field.value.trim()) return;
      list.replaceChildren(...shown.map(listItem));
      more.hidden = found.length <= count;
      const number = found.length === 1 ? "1 result" : `${found.length || "No"} results`;
      status.textContent = query ? `${number} for “${query}”.` : "";
      history.replaceState(null, "", query ? `?${new URLSearchParams({ q: query })}` : location.pathname);
    } catch {
      status.textContent = "The index could not be loaded. Check your connection, and reload.";
    }
  }

  field.oninput = () => show(AT_A_TIME);
  field.form.onsubmit = (event) => (event.preventDefault(), show(AT_A_TIME));
  more.onclick = async () => {
    const seen = list.children.length;
    await show(seen + AT_A_TIME);
    list.children[seen]?.firstChild.focus();
  };
  field.value = new URLSearchParams(location.search).get("q") ?? "";
  field.focus();
  show(AT_A_TIME);
}
