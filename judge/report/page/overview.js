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

/** @param {HTMLTableElement} table */
function makeSortable(table) {
    const headings = Array.from(table.rows[0].cells);
    const rows = Array.from(table.tBodies[0].rows);
    for (const [column, heading] of headings.entries()) {
        const button = document.createElement("button");
        button.append(...heading.childNodes);
        heading.append(button);
        button.addEventListener("click", () => {
            const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
            headings.forEach((other) => other.removeAttribute("aria-sort"));
            heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
            rows.sort((a, b) => sign * compareCells(a.cells[column], b.cells[column]));
            table.tBodies[0].replaceChildren(...rows);
        });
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
 * @param {HTMLTableRowElement} row
 * @returns {string} all that a search looks in
 */
function searchTextOf(row) {
    const isStudent = row.closest(".students") !== null;
    const cells = isStudent ? Array.from(row.cells) : [row.cells[0]];
    const labels = cells.filter((cell) => cell.dataset.key === undefined).map(labelOf);
    const verdicts = all(row, "abbr").map((tag) => tag.title);
    return folded([row.closest("section")?.dataset.name, ...labels, ...verdicts].join(" "));
}

/** @param {HTMLElement} filter */
function makeFilter(filter) {
    const [input] = all(filter, "input");
    const [select] = all(filter, "select");
    const [output] = all(filter, "output");
    const rows = all(main, "tr", "[data-is]").map((row) => ({ row, text: searchTextOf(row) }));
    filter.addEventListener("input", () => {
        const words = folded(input.value).split(/\s+/);
        for (const { row, text } of rows) {
            const kinds = ["", ...(row.dataset.is ?? "").split(" ")];
            row.hidden =
                !kinds.includes(select.value) || words.some((word) => !text.includes(word));
        }
        for (const section of all(main, "section", ".problem")) {
            section.hidden = !section.querySelector("tr[data-is]:not([hidden])");
        }
        const shown = rows.filter(({ row }) => !row.hidden).length;
        output.value = shown < rows.length ? `${shown} of ${rows.length} shown` : "";
    });
    filter.hidden = false;
}

/** @type {HTMLElement | null} */
let openPanel = null;

/** @type {HTMLAnchorElement | null} Where the focus goes when the panel closes. */
let wayIn = null;

/**
 * @param {Element} target
 * @returns {HTMLAnchorElement | null} the link to it in the overview
 */
function linkTo(target) {
    return main.querySelector(`a[href="#${target.id}"]`);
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

/**
 * Links the panel to those above and below it in the grid, as that is sorted and filtered.
 * @param {HTMLAnchorElement | null} own the grid's link to the panel
 */
function addSteps(own) {
    const column = own?.closest("td")?.cellIndex ?? 0;
    const table = own?.closest("table");
    const rows = table ? all(table.tBodies[0], "tr", ":not([hidden])") : [];
    const links = rows.flatMap((row) => all(row.cells[column], "a"));
    const place = links.findIndex((link) => link === own);
    if (place >= 0) {
        addStep(links[place - 1], "prev", "Previous");
        addStep(links[place + 1], "next", "Next");
    }
}

function followAddress() {
    const target = document.getElementById(location.hash.slice(1));
    const wasOpen = openPanel !== null;
    openPanel?.querySelectorAll("nav [rel]").forEach((step) => step.remove());
    openPanel?.classList.remove("open");
    openPanel = target?.closest(".panel") ?? null;
    main.inert = openPanel !== null;
    if (target && openPanel) {
        openPanel.classList.add("open");
        openPanel.focus({ preventScroll: true });
        wayIn = linkTo(target) ?? linkTo(openPanel);
        addSteps(linkTo(openPanel));
    } else if (wasOpen && !target) {
        wayIn?.focus();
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
addEventListener("keydown", followKey);
followAddress();
