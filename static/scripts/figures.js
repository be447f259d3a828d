// Figures that take the server a while: they are fetched apart, and never shown for other choices.
import { announce } from "./announce.js";
import { $, $$, parse, pause } from "./dom.js";

let filling;

/** A pending figure names the address that will have it, or else that is the page's own. */
export async function fillIn() {
	const turn = Symbol();
	filling = turn;
	for (let tries = 0; tries < 1000 && $("[data-pending]"); tries++) {
		await pause(600);
		const address = $("[data-pending]")?.dataset.pending || location.href;
		const later = filling === turn && (await fetch(address).then(parse, () => null));
		if (filling !== turn) return;
		replaceFrom(later, "[data-pending]");
	}
}

export function replaceFrom(page, selector) {
	for (const old of $$(selector)) {
		const fresh = page?.getElementById(old.id);
		if (!fresh || !old.isConnected || old.isEqualNode(fresh)) continue;
		old.replaceWith(fresh);
		if (!fresh.matches(selector)) announce($("[data-announce]", fresh));
	}
}
