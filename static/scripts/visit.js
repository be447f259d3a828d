// Sends forms and follows links in place: the server's next page is swapped in for this one.
import { announce, say } from "./announce.js";
import { $, $$, fetchPage, fieldsOf, nudge } from "./dom.js";
import { chipsAreIn, keepBet } from "./table/chips.js";
import { startShow } from "./table/show.js";

const here = () => location.pathname + location.search;
const sourceOf = (page) => $("script", page)?.getAttribute("src");

let shown = here();
let busy = false;
// Presses of a `data-quick` link that came while its page was on the way.
let owed = 0;

export async function visit(address, options) {
	if (busy) return nudge($("main"));
	setBusy(true);
	const { page, url } = await fetchPage(address, options);
	await present(page, url, options?.body.has("bet")).finally(() => setBusy(false));
	const next = owed && $("[data-quick]");
	owed = next ? owed - 1 : 0;
	if (next) next.click();
}

/** Puts to use the styles that a page needs, and returns those that it does not. */
async function loadStyles(page) {
	const linksOf = (root) => $$("[rel=stylesheet]", root);
	const only = (links, others) => links.filter((a) => !others.some((b) => a.isEqualNode(b)));
	const [have, need] = [linksOf(document), linksOf(page)];
	const [spare, missing] = [only(have, need), only(need, have)];
	const load = (link) =>
		new Promise((done) => {
			Object.assign(link, { media: "not all", onload: done, onerror: done });
			document.head.append(link);
		});
	await Promise.all(missing.map(load));
	for (const link of missing) link.removeAttribute("media");
	return spare;
}

/** Puts a page from the server in place of this one. With no `url`, the address stays. */
export async function present(page, url, betWasSent = false) {
	const [old, fresh] = [$("#screen"), $("#screen", page)];
	// Other scripts mean that the casino was upgraded.
	if (!fresh || (url && sourceOf(page) !== sourceOf(document)))
		return location.assign(url ?? location.href);
	const spareStyles = await loadStyles(page);
	const focused = document.activeElement.id;

	const moved = url && new URL(url).pathname !== location.pathname;
	const steps = Number(fresh.dataset.turn) - Number(old.dataset.turn);
	if (url) history[moved ? "pushState" : "replaceState"](null, "", url);
	shown = here();
	document.title = page.title;
	for (const element of $$("[autofocus]", fresh)) {
		element.autofocus = false;
		if (element.id !== "controls") element.dataset.focus = "";
	}
	if (moved || steps) scrollTo(0, 0);
	// A screen reader is told at once, and does not wait for the show.
	const coach = $("#coach-line", fresh)?.dataset.aloud;
	const notice = $(".felt [role=alert]", fresh);
	if (notice) announce(notice);
	else if (steps || !$(".play", fresh)) announce($("[data-announce]", fresh));
	else if (coach && coach !== $("#coach-line", old)?.dataset.aloud) say(coach);

	const settle = () => {
		for (const link of spareStyles) link.remove();
		swapIn(fresh);
		if (!moved && !betWasSent) keepBet(old);
		restoreFocus(focused);
	};
	if (steps === 1 && !moved && $("[data-cues]", fresh)) startShow(fresh, swapIn, settle);
	else settle();
}

function setBusy(now) {
	busy = now;
	document.body.classList.toggle("busy", now);
}

function swapIn(page) {
	const scrolled = $("#sheets")?.scrollTop;
	$("#screen").replaceWith(page);
	if (scrolled && $("#sheets")) $("#sheets").scrollTop = scrolled;
	dispatchEvent(new Event("swapped"));
}

function restoreFocus(id) {
	const same = document.getElementById(id);
	const kept = same?.matches(":not(:disabled, [data-fleeting], main, #controls)") ? same : null;
	const target = $("[aria-invalid]") ?? kept ?? $("[data-focus]") ?? $("main");
	target.focus({ preventScroll: true });
	// So that typing replaces what the server put in a field, and goes on from what was typed.
	if (target.value === target.defaultValue) target.select?.();
	$(".hand[aria-current]")?.scrollIntoView({ block: "nearest" });
}

export function watchVisits() {
	document.addEventListener("click", (event) => {
		const link = event.target.closest("a[data-swap]");
		if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
		event.preventDefault();
		if (busy && "quick" in link.dataset) owed++;
		else visit(link.href);
	});
	document.addEventListener("submit", async (event) => {
		const form = event.target;
		if (!("swap" in form.dataset)) return;
		event.preventDefault();
		event.submitter?.classList.add("pressed");
		await chipsAreIn();
		const body = fieldsOf(form, event.submitter);
		// So that the server can tell this press sent twice from the same button in another tab.
		body.set("press", Math.random());
		visit(form.action, { method: "POST", body });
	});
	addEventListener("popstate", () => here() === shown || location.reload());
	// At a plain HTTP address, WebKit keeps even a `no-store` page for Back, with its old hand.
	addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
