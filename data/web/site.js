"use strict";
// The site's language, theme, search, tabs and sortable tables.
{
  const page = document.documentElement;
  const root = page.dataset.root ?? "";
  /** @type {(en: string, ja: string) => string} */
  const say = (en, ja) => (page.lang === "ja" ? ja : en);

  /**
   * Reads a setting, or keeps one. Some browsers refuse storage to pages on the disk.
   * @param {string} key
   * @param {string} [value]
   * @returns {string | null}
   */
  const setting = (key, value) => {
    try {
      if (value) localStorage.setItem(key, value);
      return localStorage.getItem(key);
    } catch {
      return value ?? null;
    }
  };

  const tools = Object.assign(document.createElement("div"), { className: "tools" });
  const search = Object.assign(document.createElement("input"), { type: "search", id: "search" });
  const language = Object.assign(document.createElement("button"), { id: "language" });
  const theme = Object.assign(document.createElement("button"), { id: "theme", textContent: "◐" });
  const results = Object.assign(document.createElement("div"), { className: "results" });
  tools.append(search, language, theme, results);
  document.querySelector("header")?.append(tools);

  /** @type {(lang: string | null, shade: string | null) => void} */
  const apply = (lang, shade) => {
    if (lang) page.lang = lang;
    if (shade) page.dataset.theme = shade;
    search.placeholder = search.ariaLabel = say("Search fighters and moves", "ファイターやワザを検索");
    language.textContent = say("日本語", "English");
    theme.title = say("Light or dark", "ライト / ダーク");
    document.dispatchEvent(new Event("ecb-look"));
  };
  apply(setting("ecb-lang"), setting("ecb-theme"));
  language.onclick = () => apply(setting("ecb-lang", say("ja", "en")), null);
  theme.onclick = () => {
    const dark = page.dataset.theme
      ? page.dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    apply(null, setting("ecb-theme", dark ? "light" : "dark"));
  };

  /** @type {(text: string) => string} Case, width and hiragana for katakana make no difference. */
  const fold = (text) =>
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
  /** @type {{address: string, en: string, ja: string, words: string}[] | null} */
  let index = null;
  const showResults = () => {
    const words = fold(search.value).split(/\s+/).filter(Boolean);
    const found = (index ?? []).filter((entry) => words.every((word) => entry.words.includes(word)));
    const links = found
      .slice(0, words.length ? 30 : 0)
      .map((entry) =>
        Object.assign(document.createElement("a"), {
          href: root + entry.address,
          textContent: say(entry.en, entry.ja),
        }),
      );
    const none = Object.assign(document.createElement("span"), { textContent: say("Nothing found", "見つかりません") });
    results.replaceChildren(...(words.length && index?.length && !links.length ? [none] : links));
  };
  document.addEventListener("ecb-index", (event) => {
    const entries = /** @type {CustomEvent<string[][]>} */ (event).detail;
    index = entries.map(([address, en, ja, more]) => ({ address, en, ja, words: fold(`${en} ${ja} ${more}`) }));
    showResults();
  });
  search.oninput = () => {
    if (!index)
      document.head.append(Object.assign(document.createElement("script"), { src: `${root}assets/index.js` }));
    index ??= [];
    showResults();
  };
  search.onkeydown = (event) => event.key === "Enter" && results.querySelector("a")?.click();

  for (const tabs of document.querySelectorAll(".tabs")) {
    const buttons = [...tabs.querySelectorAll("button")];
    /** @param {number} chosen */
    const choose = (chosen) => {
      buttons.forEach((button, place) => (button.ariaPressed = String(place === chosen)));
      tabs.querySelectorAll("section").forEach((panel, place) => (panel.hidden = place !== chosen));
    };
    buttons.forEach((button, place) => (button.onclick = () => choose(place)));
    choose(0);
  }

  /**
   * Sorts by a column: numbers by value, and empty cells last either way.
   * @param {HTMLTableCellElement} heading
   */
  const sort = (heading) => {
    const body = heading.closest("table")?.tBodies[0];
    const sign = heading.ariaSort === "descending" ? 1 : -1;
    heading.parentElement?.querySelectorAll("th").forEach((other) => (other.ariaSort = null));
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const keyed = [...(body?.rows ?? [])].map((row) => ({
      row,
      text: row.cells[heading.cellIndex].textContent?.trim() ?? "",
    }));
    keyed.sort(
      (a, b) =>
        Number(!a.text) - Number(!b.text) ||
        sign * (parseFloat(a.text) - parseFloat(b.text) || a.text.localeCompare(b.text)),
    );
    body?.append(...keyed.map(({ row }) => row));
  };
  for (const heading of /** @type {NodeListOf<HTMLTableCellElement>} */ (document.querySelectorAll(".sortable th"))) {
    heading.tabIndex = 0;
    heading.onclick = () => sort(heading);
    heading.onkeydown = (event) => event.key === "Enter" && sort(heading);
  }
}
