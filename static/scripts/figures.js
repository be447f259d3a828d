// Figures that take the server a while: they are fetched apart, and never shown for other choices.
import { announce } from "./announce.js";
import { $, $$, fieldsOf, parse, pause } from "./dom.js";
import { present } from "./visit.js";

export async function fillInEdges() {
	const page = $("#screen");
	for (let tries = 0; tries < 60 && $("[data-pending]", page); tries++) {
		await pause(600);
		if (!page.isConnected) return;
		const later = await fetch(location.href).then(parse, () => null);
		for (const pending of $$("[data-pending]", page)) {
			const ready = later?.getElementById(pending.id);
			if (ready) pending.replaceWith(ready);
		}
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
		const fresh = page.getElementById(button.dataset.previews);
		for (const radio of $$("[type=radio]", form)) radio.defaultChecked = radio.checked;
		$(`#${fresh.id}`, form).replaceWith(fresh);
		form.classList.remove("working");
		return announce($("[data-announce]", fresh));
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
