// Figures that take the server a while: they are fetched apart, and never shown for other choices.
import { announce } from "./announce.js";
import { $, $$, fieldsOf, parse, pause } from "./dom.js";
import { present } from "./visit.js";

let filling;

/** A pending figure names the address that will have it, or else that is the page's own. */
export async function fillInEdges() {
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

function replaceFrom(page, selector) {
	for (const old of $$(selector)) {
		const fresh = page?.getElementById(old.id);
		if (!fresh || !old.isConnected || old.isEqualNode(fresh)) continue;
		old.replaceWith(fresh);
		if (!fresh.matches(selector)) announce($("[data-announce]", fresh));
	}
}

let latest;

/** Each choice drops the request for the one before, and the server then drops its work. */
async function preview(button) {
	latest?.abort();
	latest = new AbortController();
	const { form } = button;
	const request = { method: "POST", body: fieldsOf(form, button), signal: latest.signal };
	form.classList.add("working");
	for (; button.isConnected && !request.signal.aborted; await pause(1000)) {
		const response = await fetch(form.action, request).catch(() => null);
		const page = response?.status !== 503 && response && (await parse(response).catch(() => null));
		if (!page || request.signal.aborted) continue;
		// A refusal's page has a figure too, but for the saved rules.
		if (!response.ok || response.redirected) return present(page, null);
		for (const radio of $$("[type=radio]", form)) radio.defaultChecked = radio.checked;
		replaceFrom(page, "[data-priced]");
		form.classList.remove("working");
		fillInEdges();
		return announce($("[data-announce]", form));
	}
}

export function watchPreviews() {
	const catchUp = () => $("[data-previews]") && preview($("[data-previews]"));
	document.addEventListener("change", catchUp);
	document.addEventListener("click", (event) => {
		if (!event.target.matches("[data-previews]")) return;
		event.preventDefault();
		catchUp();
	});
	// Back can bring choices with it that are not those that the page was made for.
	addEventListener("pageshow", () => $(":checked:not([checked])") && catchUp());
}
