// Sorting, filtering, and the keys that move between panels. The page is whole without it.
"use strict";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {ParentNode} parent
 * @param {Tag} tag
 * @param {string} [condition] the rest of the selector
 * @returns {HTMLElementTagNameMap[Tag][]}
 */
function all(parent, tag, condition = "") {
    return Array.from(parent.querySelectorAll(tag + condition));
}

/**
 * @param {HTMLTableCellElement} cell
 * @returns {string}
 */
function labelOf(cell) {
    return (cell.querySelector("a") ?? cell).textContent;
}

/**
 * @param {HTMLTableCellElement} a
 * @param {HTMLTableCellElement} b
 * @returns {number}
 */
function compareCells(a, b) {
    return a.dataset.key === undefined
        ? collator.compare(labelOf(a), labelOf(b))
        : Number(a.dataset.key) - Number(b.dataset.key);
}

/**
 * What the reader has set. The browser's history keeps it, so it holds after Back or a reload.
 * `list` is the id of the list that the open panel was reached from, or "" for the grid.
 * @type {{search: string, kind: string, column: number, sign: number, list: string}}
 */
const view = { search: "", kind: "", column: -1, sign: 1, list: "", ...history.state };

function rememberView() {
    history.replaceState(view, "");
}

/** @param {HTMLTableElement} table */
function makeSortable(table) {
    const headings = Array.from(table.rows[0].cells);
    const rows = Array.from(table.tBodies[0].rows);
    const sort = () => {
        const { column, sign } = view;
        headings.forEach((other) => other.removeAttribute("aria-sort"));
        headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
        rows.sort((a, b) => sign * compareCells(a.cells[column], b.cells[column]));
        table.tBodies[0].replaceChildren(...rows);
    };
    for (const [column, heading] of headings.entries()) {
        const button = document.createElement("button");
        button.append(...heading.childNodes);
        heading.append(button);
        button.addEventListener("click", () => {
            Object.assign(view, { column, sign: view.column === column ? -view.sign : 1 });
            sort();
            rememberView();
        });
    }
    if (headings[view.column]) {
        sort();
    }
}

/**
 * Headings can stick to the window only while their table needs no scroll bar of its own.
 * @param {HTMLTableElement} table
 */
function keepHeadingsInSight(table) {
    const frame = /** @type {HTMLElement} */ (table.parentElement);
    const check = () => frame.classList.toggle("fits", table.offsetWidth <= frame.clientWidth);
    addEventListener("resize", check);
    check();
}

/**
 * Without letter case or accents, so that "zoe" finds "Zoë".
 * @param {string} text
 * @returns {string}
 */
function folded(text) {
    return text
        .normalize("NFD")
        .replace(/[\u0300-\u036f]/g, "")
        .toLowerCase();
}

/**
 * @param {string} text
 * @returns {string[]}
 */
function wordsOf(text) {
    return folded(text).match(/\p{L}+/gu) ?? [];
}

/** The words for each verdict's code, from the footer: "ce" gives "ce", "compile" and "error". */
const legend = new Map(
    all(main, "footer")
        .flatMap((footer) => all(footer, "span"))
        .map((entry) => wordsOf(entry.textContent))
        .map((words) => [words[0], words]),
);

/**
 * @param {Element} element a cell or a tag
 * @returns {Set<string>} the words that it shows, with its verdict spelled out
 */
function labelsOf(element) {
    const words = wordsOf(element.textContent.replace(/\d+ notes?$/, "note notes"));
    return new Set(words.flatMap((word) => legend.get(word) ?? word));
}

/**
 * @param {HTMLElement} element a row or a cell
 * @param {string} kind a choice in the filter's menu
 * @returns {boolean}
 */
function isOfKind(element, kind) {
    return kind === "" || (element.dataset.is ?? "").split(" ").includes(kind);
}

/**
 * A row as a search sees it: the names in it, and the words that judge put there.
 * @param {HTMLTableRowElement} row
 */
function indexRow(row) {
    const [heading, ...rest] = row.cells;
    const isStudent = row.closest(".students") !== null;
    const details = rest.filter((cell) => isStudent && !cell.matches(".points"));
    const names = [row.closest("section")?.dataset.name, ...[heading, ...details].map(labelOf)];
    const text = folded(names.join(" "));
    const cells = rest
        .filter((cell) => cell.matches(isStudent ? ".points:not(:last-child)" : "[class]"))
        .map((cell) => ({ cell, labels: labelsOf(cell) }));
    const tags = Array.from(heading.querySelectorAll(".tag"), labelsOf);
    const labels = [...tags, ...cells.map((entry) => entry.labels)].flatMap((set) => [...set]);
    return { row, text, cells, labels, words: new Set([...wordsOf(text), ...labels]) };
}

/**
 * Fades the cells that do not match, where others in the row do.
 * @param {ReturnType<typeof indexRow>["cells"]} cells
 * @param {string[]} labels the words of the search that are not looked for inside names
 */
function markMatches(cells, labels) {
    /** @type {((entry: (typeof cells)[number]) => boolean)[]} */
    const tests = [
        (entry) => isOfKind(entry.cell, view.kind),
        (entry) => labels.some((word) => entry.labels.has(word)),
        (entry) => labels.every((word) => entry.labels.has(word)),
    ];
    const matches = tests.reduce(
        (kept, test) => (kept.some(test) ? kept.filter(test) : kept),
        cells,
    );
    for (const entry of cells) {
        entry.cell.classList.toggle("unmatched", !matches.includes(entry));
    }
}

/**
 * One of judge's own words must match a whole word, so that "CE" finds neither "exceeded" nor
 * "Alice". Any other may be any part of a name.
 * @param {ReturnType<typeof indexRow>[]} rows
 * @param {Set<string>} vocabulary
 * @returns {number} how many rows are shown
 */
function filterRows(rows, vocabulary) {
    const search = folded(view.search).split(/\s+/);
    const labels = search.filter((word) => vocabulary.has(word));
    const parts = search.filter((word) => !vocabulary.has(word));
    for (const { row, text, cells, words } of rows) {
        row.hidden = !(
            isOfKind(row, view.kind) &&
            labels.every((word) => words.has(word)) &&
            parts.every((part) => text.includes(part))
        );
        markMatches(cells, labels);
    }
    for (const section of all(main, "section", ".problem")) {
        section.hidden = !section.querySelector("tr[data-is]:not([hidden])");
    }
    return rows.filter(({ row }) => !row.hidden).length;
}

/** @param {HTMLElement} filter */
function makeFilter(filter) {
    const [input] = all(filter, "input");
    const [select] = all(filter, "select");
    const [output] = all(filter, "output");
    const rows = all(main, "tr", "[data-is]").map(indexRow);
    const vocabulary = new Set([...legend.keys(), ...rows.flatMap(({ labels }) => labels)]);
    for (const option of select.options) {
        option.text += ` (${rows.filter(({ row }) => isOfKind(row, option.value)).length})`;
    }
    const apply = () => {
        Object.assign(view, { search: input.value, kind: select.value });
        const shown = filterRows(rows, vocabulary);
        output.value = shown < rows.length ? `${shown} of ${rows.length} shown` : "";
    };
    filter.addEventListener("input", () => {
        apply();
        rememberView();
    });
    input.value = view.search;
    select.value = view.kind;
    apply();
    filter.hidden = false;
}

/** @type {HTMLElement | null} */
let openPanel = null;

/** @type {HTMLAnchorElement | null} Where the focus goes when the panel closes. */
let wayIn = null;

/**
 * @param {HTMLAnchorElement} link
 * @returns {boolean} whether it leads to the open panel, or to a case in it
 */
function leadsHere(link) {
    return link.hash.replace(/c\d+$/, "") === `#${openPanel?.id}`;
}

/**
 * The overview's links to panels like the open one, in the order of the arrow keys. Students' work
 * goes down its own column, or through every column if the filter picks out cells.
 * @returns {HTMLAnchorElement[]}
 */
function gridLinks() {
    const own = all(main, "a", `[href="#${openPanel?.id}"]`).find((link) => link.closest("table"));
    const table = own?.closest("table");
    if (!own || !table?.matches(".students")) {
        return all(main, "a", ":is(.hardest a, .solvers th > a:not(.tag))");
    }
    const rows = Array.from(table.tBodies[0].rows);
    const columns = table.querySelector("tr:not([hidden]) > .unmatched")
        ? [...rows[0].cells]
        : [own.closest("td")];
    return columns.flatMap((cell) =>
        rows.flatMap((row) => all(row.cells[cell?.cellIndex ?? 0], "a", ":is(td > a)")),
    );
}

/**
 * @param {HTMLAnchorElement | undefined} link
 * @param {"prev" | "next"} relation
 * @param {string} words
 */
function addStep(link, relation, words) {
    if (link) {
        const step = document.createElement("a");
        Object.assign(step, { href: link.hash, rel: relation, textContent: words });
        openPanel?.querySelector("nav")?.append(step);
    }
}

/** Links the panel to its neighbours in the list that it was reached from, or else in the grid. */
function addSteps() {
    const list = document.getElementById(view.list);
    const listed = list ? all(list, "a") : [];
    const links = (listed.some(leadsHere) ? listed : gridLinks()).filter(
        (link) => leadsHere(link) || !link.closest("[hidden], .students .unmatched"),
    );
    const place = links.findIndex(leadsHere);
    if (place >= 0) {
        const position = document.createElement("span");
        position.textContent = `${place + 1} of ${links.length}`;
        openPanel?.querySelector("nav")?.append(position);
        addStep(links[place - 1], "prev", "Previous");
        addStep(links[place + 1], "next", "Next");
    }
    wayIn = main.contains(links[place] ?? null) ? links[place] : wayIn;
}

/** @param {HTMLElement} panel whose sources may have a scroll bar of their own */
function showMarkedLine(panel) {
    const sources = panel.querySelector(".sources");
    const mark = sources?.querySelector("mark");
    if (sources && mark) {
        const distance = mark.getBoundingClientRect().top - sources.getBoundingClientRect().top;
        sources.scrollTop += distance - sources.clientHeight / 3;
    }
}

function followAddress() {
    const target = document.getElementById(location.hash.slice(1));
    const wasOpen = openPanel !== null;
    openPanel?.querySelectorAll("nav :is([rel], span)").forEach((step) => step.remove());
    openPanel?.classList.remove("open");
    openPanel = target?.closest(".panel") ?? null;
    main.inert = openPanel !== null;
    if (openPanel) {
        openPanel.classList.add("open");
        openPanel.focus({ preventScroll: true });
        addSteps();
        showMarkedLine(openPanel);
    } else if (wasOpen && !target) {
        wayIn?.focus();
    }
    rememberView();
}

/** @param {MouseEvent} event */
function noteList(event) {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    if (link && !link.closest("nav")) {
        view.list = link.closest("[data-steps]")?.id ?? "";
    }
}

/** @type {Record<string, string | undefined>} */
const LINKS_BY_KEY = { Escape: "nav a", ArrowLeft: "[rel=prev]", ArrowRight: "[rel=next]" };

/** @param {KeyboardEvent} event */
function followKey(event) {
    const selector = LINKS_BY_KEY[event.key];
    const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
    const link = selector && isPlain ? openPanel?.querySelector(selector) : null;
    if (link instanceof HTMLAnchorElement) {
        link.click();
    }
}

all(main, "div", ".filter").forEach(makeFilter);
all(main, "table", ".students").forEach(makeSortable);
all(main, "table", ".students").forEach(keepHeadingsInSight);
addEventListener("hashchange", followAddress);
addEventListener("click", noteList);
addEventListener("keydown", followKey);
followAddress();
